import * as ds from "@devicescript/core"
import { readRecord } from "../shell/storage/records"
import { Launch } from "./request"

/** On the emulated chip, the launch is spread over some records. Elsewhere the host has it. */
export async function readLaunch(): Promise<Launch> {
  let json = hex``
  for (let part = 0; ; part += 1) {
    const payload = await readRecord("launch" + (part || ""))
    if (!payload) return part ? JSON.parse(json.toString()) : await askHost()
    json = json.concat(payload)
  }
}

/**
 * The host answers through the VM's source of random bytes, so the launch takes no room from the
 * saves. Any other host gives noise, which is no launch.
 */
async function askHost(): Promise<Launch> {
  await ds._twinMessage("brick/launch", "")
  const header = randomBytes(8)
  const length = header.getAt(0, "i32")
  return length === ~header.getAt(4, "i32") ? JSON.parse(randomBytes(length).toString()) : {}
}

function randomBytes(length: number): Buffer {
  const bytes = Buffer.alloc(length)
  ;(bytes as unknown as { fillRandom(): void }).fillRandom()
  return bytes
}
