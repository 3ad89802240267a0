import * as ds from "@devicescript/core"
import { Store } from "../core/machine"
import { onPacket } from "./roles"

const GET = 0x80
const RETRY_MS = 200
/** The firmware's index of saves, less the 72 bytes that it keeps for itself. */
const RP2040_ROOM = 8120
const ESP32_ROOM = 16312

/** The firmware's flash store. Only one fiber may read at a time. */
export function flashStore(): Store {
  // "[int:0]" pins the role to this chip's own service, and never a linked handheld's.
  const settings = new ds.Settings("saves[int:0]")
  let reader: ds.Fiber
  let reply: [string, Buffer]

  onPacket(settings, async (packet?: ds.Packet): Promise<void> => {
    if (!packet?.isReport || packet.serviceCommand !== GET) return
    reply = packet.decode()
    if (reader) reader.resume(null)
  })

  // The library's readSetting takes only JSON, and waits for ever if a reply is lost.
  async function read(key: string): Promise<Buffer> {
    reply = undefined
    while (reply?.[0] !== key) {
      await settings.get(key)
      if (reply) continue
      reader = ds.Fiber.self()
      await ds.suspend(RETRY_MS)
      reader = null
    }
    return reply[1]
  }

  async function write(key: string, value: Buffer): Promise<void> {
    await settings.set(key, value)
  }

  const isEsp32 = ds._dcfgString("archId")?.slice(0, 5) === "esp32"
  return { read, write, room: isEsp32 ? ESP32_ROOM : RP2040_ROOM }
}
