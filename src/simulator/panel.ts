import * as ds from "@devicescript/core"
import { Panel, SCREEN_HEIGHT, SCREEN_WIDTH } from "../core/machine"
import { offerService } from "../device/services"
import { screen } from "../ui/screen"

/** What the DeviceScript dashboard asks an indexed screen. The palette is the LCD's two greens. */
const REGISTERS: Record<string, number | Buffer> = {
  width: SCREEN_WIDTH,
  height: SCREEN_HEIGHT,
  bitsPerPixel: 1,
  palette: hex`a8c48400 1e2a1c00`,
  intensity: 1,
  widthMajor: 0,
  upSampling: 1,
  rotation: 0,
}

/** Time for a dashboard to take in its answers. A new width or height clears its picture. */
const RESEND_MS = 200

let topic: string
let isAwake = true
let resending = false

/** A standard indexed screen, whose frames the VM hands to whatever hosts it. */
export function simulatorPanel(): Panel {
  topic = `jd/${offerService(ds.IndexedScreen.spec, answer)}/pixels`
  return { show, adjust }
}

async function show(): Promise<void> {
  await ds._twinMessage(topic, isAwake ? screen.buffer : Buffer.alloc(screen.buffer.length))
}

async function adjust(contrast: number, backlight: boolean, awake: boolean): Promise<void> {
  await ds._twinMessage("brick/panel", JSON.stringify({ contrast, backlight, awake }))
  if (awake === isAwake) return
  isAwake = awake
  await show()
}

function answer(command: ds.Packet): ds.Packet {
  ds.IndexedScreen.spec.assign(command)
  const value = command.isRegGet ? REGISTERS[command.spec?.name] : undefined
  if (value === undefined) return command.notImplemented()
  if (!resending) resend.start()
  return command.spec.encode(value)
}

/** Frames are sent only when they change, so a dashboard that has just opened has missed this one. */
async function resend(): Promise<void> {
  resending = true
  await ds.sleep(RESEND_MS)
  resending = false
  await show()
}
