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

/** A standard indexed screen, whose frames the VM hands to whatever hosts it. */
export function simulatorPanel(): Panel {
  const index = offerService(ds.IndexedScreen.spec, answer)
  const topic = `jd/${index}/pixels`
  let wasAwake = true

  async function show(): Promise<void> {
    await ds._twinMessage(topic, wasAwake ? screen.buffer : Buffer.alloc(screen.buffer.length))
  }

  async function adjust(contrast: number, backlight: boolean, awake: boolean): Promise<void> {
    await ds._twinMessage("brick/panel", JSON.stringify({ contrast, backlight, awake }))
    if (awake === wasAwake) return
    wasAwake = awake
    await show()
  }

  return { show, adjust }
}

function answer(command: ds.Packet): ds.Packet {
  ds.IndexedScreen.spec.assign(command)
  const value = command.isRegGet ? REGISTERS[command.spec?.name] : undefined
  return value === undefined ? command.notImplemented() : command.spec.encode(value)
}
