import { packNumbers, unpackNumbers } from "../../core/numbers"
import { joined } from "../joined"
import { breathe } from "../../ui/screen"
import { readRecord } from "./records"
import { save } from "./saving"

// Coding a whole record at once would keep the buttons waiting.
const NUMBERS_A_PART = 16
const BYTES_A_PART = 48

/** An empty list where there is no record. */
export async function readNumbers(key: string): Promise<number[]> {
  const bytes = (await readRecord(key)) ?? hex``
  const numbers: number[] = []
  for (let at = 0; at < bytes.length;) {
    // Past its end, a Buffer's slice is padded with zeros.
    let end = Math.min(at + BYTES_A_PART, bytes.length)
    // A number goes on for as long as the top bit of its bytes is set.
    while (bytes[end - 1] > 127) end += 1
    numbers.pushRange(unpackNumbers(bytes.slice(at, end)))
    at = end
    await breathe()
  }
  return numbers
}

export async function saveNumbers(key: string, numbers: number[]): Promise<boolean> {
  let bytes = hex``
  for (let at = 0; at < numbers.length; at += NUMBERS_A_PART) {
    await breathe()
    bytes = joined(bytes, packNumbers(numbers.slice(at, at + NUMBERS_A_PART)))
  }
  return await save(key, bytes)
}
