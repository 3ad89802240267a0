import { showNotice } from "../../ui/pager"
import { admitsKey } from "./catalogue"
import { jsonBytes, writeRecord } from "./records"

/** Returns why the record could not be written, or "" if it was. */
export async function tryToSave(key: string, payload: Buffer): Promise<string> {
  return await writeRecord(key, payload, admitsKey)
}

/** Returns whether the record was written, having told the player why if it was not. */
export async function save(key: string, payload: Buffer): Promise<boolean> {
  const problem = await tryToSave(key, payload)
  if (problem) await showNotice("Not saved", problem)
  return !problem
}

export async function saveJson(key: string, value: unknown): Promise<boolean> {
  return await save(key, jsonBytes(value))
}
