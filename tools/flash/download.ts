import { existsSync } from "node:fs"
import { quote, UserError } from "../../lib/errors"
import type { Chip } from "../boards/modules"
import { ifWritable, readBytes, remove, writeWhole } from "../files"
import { cachePath } from "../paths"
import { CHIPS } from "./chips"
import { type Firmware, parseFirmware } from "./firmware"

/** Is told how many bytes have come, and how many will if the server says. */
export type Progress = (received: number, total: number | undefined) => void

const SILENCE_MS = 30_000

export function firmwareUrl(chip: Chip): string {
  const { repository, file } = CHIPS[chip]
  const folder =
    process.env.BRICK_FIRMWARE_URL ||
    `https://github.com/microsoft/${repository}/releases/latest/download`
  return `${folder.replace(/\/$/, "")}/${file}`
}

/** The stock firmware, from the cache or else from the network. Only a sound file is cached. */
export async function stockFirmware(
  chip: Chip,
  progress: Progress,
  option = "--firmware FILE",
): Promise<Firmware> {
  const cached = cachePath("firmware", CHIPS[chip].file)
  if (existsSync(cached)) {
    try {
      return parseFirmware(readBytes(cached), chip, cached)
    } catch {
      ifWritable(() => remove(cached))
    }
  }
  const url = firmwareUrl(chip)
  const file = await download(url, progress, `or download it yourself and pass ${option}`)
  const firmware = parseFirmware(file, chip, url)
  ifWritable(() => writeWhole(cached, file))
  return firmware
}

/** Prints a line at the start, and one for each quarter, or for each 256 KB of an unknown total. */
export function downloadProgress(name: string): Progress {
  let reported = -1
  return (received, total) => {
    const stage = Math.floor(total ? (4 * received) / total : received / 2 ** 18)
    if (stage === reported) return
    reported = stage
    const amount = total ? `${Math.floor((100 * received) / total)}%` : `${received >> 10} KB`
    console.log(`Downloading ${name}: ${amount}`)
  }
}

async function download(url: string, progress: Progress, orByHand: string): Promise<Uint8Array> {
  const stalled = new AbortController()
  const timer = setTimeout(() => stalled.abort(), SILENCE_MS)
  try {
    const response = await fetch(url, { signal: stalled.signal }).catch(() => {
      throw new UserError(`cannot reach ${quote(url)}. Check the network, ${orByHand}.`)
    })
    if (!response.ok || !response.body) {
      throw new UserError(
        `${quote(url)} answered ${response.status}. Try again later, ${orByHand}.`,
      )
    }
    const total = Number(response.headers.get("content-length")) || undefined
    const chunks: Uint8Array[] = []
    let received = 0
    try {
      for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
        timer.refresh()
        chunks.push(chunk)
        progress((received += chunk.length), total)
      }
    } catch {
      throw new UserError(`the download of ${quote(url)} was cut off. Try again, ${orByHand}.`)
    }
    return Buffer.concat(chunks)
  } finally {
    clearTimeout(timer)
    stalled.abort()
  }
}
