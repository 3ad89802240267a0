import { Key } from "../../src/core/machine"
import { type Board, i2cKHz, type PanelDescription, type St7789Description } from "../../lib/board"
import { moduleOf, supplySenseOf } from "./modules"

export const BOARD_ENTRY = "src/generated/board.ts"

/** src/device/stay-awake.ts counts on this speed. */
const LOG_BAUD = 250
const PAUSE_PINS = ["pinA", "pinB", "pinMenu"]
const KEYS = { up: Key.Up, right: Key.Right, down: Key.Down, left: Key.Left }
/** The gamepad's bits, from the lowest. */
const GAMEPAD_ORDER = ["left", "up", "right", "down"] as const
/** The ST7789's memory access control byte for each rotation. */
const ORIENTATIONS = { 0: 0x00, 90: 0x60, 180: 0xc0, 270: 0xa0 }

/** A bias of 1:48, and a middle contrast of 63, suit most 5110 modules. */
const USUAL_BIAS = 4
const USUAL_VOLTAGES = [39, 84]

/** Lines of an entry point. */
interface Part {
  imports: string
  statements: string
}

const ESP32_BUZZER: Part = {
  imports:
    'import { esp32Buzzer } from "../device/buzzer"\nimport { useBuzzer } from "../ui/sound"',
  statements: "useBuzzer(esp32Buzzer(buzzer))",
}

/** What tests and measurements add to a board's program. No image that is flashed has either. */
export interface Rigging {
  /** Obey a launch record, as the simulator does. */
  launch?: boolean
  /** Run on the desktop's VM. */
  busShim?: boolean
}

/** The source of a board's entry point. Nothing but numbers goes into it from the description. */
export function entryPoint(board: Board, { launch, busShim }: Rigging = {}): string {
  const parts = [
    hardwarePart(board),
    panelPart(board.panel),
    batteryPart(board),
    switchesPart(board),
  ]
  const buzzer =
    board.buzzer === undefined ? "undefined" : `startBuzzer({ pin: ${gpio(board.buzzer)} })`
  // Its buzzer is set up here, so that no other board carries the code for it.
  const hasEsp32Buzzer = moduleOf(board).chip === "esp32" && board.buzzer !== undefined
  if (hasEsp32Buzzer) parts.push(ESP32_BUZZER)
  return `// Written by the build from the board's description.
${busShim ? 'import "../simulator/bus-shim"' : ""}
${launch ? 'import { launch } from "../simulator/launch"' : ""}
import { Buzzer, gpio } from "@devicescript/core"
import { configureHardware, startBuzzer, startGamepad } from "@devicescript/servers"
import { runHandheld } from "../handheld"
import { listenToButtons } from "../device/buttons"
import { divideHeap } from "../device/heap"
${parts.map((part) => part.imports).join("\n")}

divideHeap()
const buzzer: Buzzer = ${buzzer}
const buttons = startGamepad(${gamepadPins(board)})
// The gamepad binds while the panel starts, and is silent for good if nothing is listening then.
listenToButtons(buttons)
${parts.map((part) => part.statements).join("\n")}
await runHandheld(panel, buttons, ${hasEsp32Buzzer ? "undefined" : "buzzer"}${launch ? ", launch" : ""})
`
}

/** An object literal whose values are source text. Those that are undefined are left out. */
function literal(fields: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined)
  return `{ ${given.map(([name, value]) => `${name}: ${value}`).join(", ")} }`
}

const gpio = (pin?: number): string | undefined => (pin === undefined ? pin : `gpio(${pin})`)

/** The argument of `configureHardware`. */
export function hardwareSettings(board: Board, kHz: number | undefined): string {
  const { panel } = board
  const i2c =
    panel.kind === "oled"
      ? literal({ pinSDA: gpio(panel.sda), pinSCL: gpio(panel.scl), kHz })
      : undefined
  // With devNetwork, an ESP32's firmware never starts its Wi-Fi.
  if (moduleOf(board).chip !== "rp2040") return literal({ i2c, devNetwork: true })
  return literal({ i2c, log: literal({ pinTX: gpio(board.spare), baud: LOG_BAUD }) })
}

/** An RP2040 adds 19 cycles to each I2C clock, so asking it for 400 kHz gives 378, and 424 gives 398. */
function kHzToAskFor(board: Board): number | undefined {
  const kHz = i2cKHz(board.panel)
  return kHz === 400 && moduleOf(board).chip === "rp2040" ? 424 : kHz
}

function hardwarePart(board: Board): Part {
  const configure = `configureHardware(${hardwareSettings(board, kHzToAskFor(board))})`
  if (moduleOf(board).chip !== "rp2040") {
    return {
      imports:
        'import { breatheWhenDue } from "../device/slow-loop"\n' +
        'import { useBreath } from "../ui/screen"',
      statements: `${configure}\nuseBreath(breatheWhenDue)`,
    }
  }
  return {
    imports: 'import { stayAwake } from "../device/stay-awake"',
    statements: `${configure}\nstayAwake.start()`,
  }
}

function gamepadPins({ buttons }: Board): string {
  return literal({
    pinUp: gpio(buttons.up),
    pinDown: gpio(buttons.down),
    pinLeft: gpio(buttons.left),
    pinRight: gpio(buttons.right),
    ...Object.fromEntries((buttons.pause ?? []).map((pin, i) => [PAUSE_PINS[i], gpio(pin)])),
  })
}

/** An ESP32's loop turns every 10 ms, so a switch would be no quicker than the gamepad there. */
function switchesPart(board: Board): Part {
  if (moduleOf(board).chip !== "rp2040") return { imports: "", statements: "" }
  return {
    imports:
      'import { startSwitch } from "@devicescript/servers"\nimport { listenToSwitch } from "../device/buttons"',
    statements: GAMEPAD_ORDER.map(
      (button, place) =>
        `listenToSwitch(startSwitch({ pin: ${gpio(board.buttons[button])} }), ${1 << place})`,
    ).join("\n"),
  }
}

function batteryPart(board: Board): Part {
  if (!board.battery) return { imports: "", statements: "" }
  const { pin, divider, low, full } = board.battery
  const share = (volts: number): number => volts / divider / moduleOf(board).analogue.volts
  const gauge = `batteryGauge(${pin}, ${share(low)}, ${share(full)}, ${supplySenseOf(board)?.enable})`
  return {
    imports:
      'import { batteryGauge } from "../device/battery"\n' +
      'import { watchBattery } from "../shell/upkeep/battery"',
    statements: `watchBattery.start(${gauge})`,
  }
}

function panelPart(panel: PanelDescription): Part {
  const isUpsideDown = panel.rotation === 180
  if (panel.kind === "oled") {
    const isSh1106 = panel.controller && panel.controller === "sh1106"
    return {
      imports: 'import { findOled, startOled } from "../device/panels/oled"',
      statements:
        "await findOled(buzzer)\n" + `const panel = await startOled(${isUpsideDown}, ${isSh1106})`,
    }
  }
  const { sck, mosi, cs, dc, reset } = panel
  if (panel.kind === "oled-spi") {
    const { controller = "ssd1306" } = panel
    const wiring = literal({ sck, mosi, cs, dc, reset })
    const columns = controller === "sh1106" ? "SH1106_COLUMNS" : "GLASS_COLUMNS"
    return {
      imports:
        'import { startSpiOled } from "../device/panels/oled-spi"\n' +
        `import { ${columns} } from "../device/panels/pages"`,
      statements: `const panel = await startSpiOled(${wiring}, ${isUpsideDown}, ${columns}, ${controller === "ssd1306"})`,
    }
  }
  const { light, lightIsActiveLow } = panel
  const wiring = literal({ sck, mosi, cs, dc, reset, light, lightIsActiveLow })
  if (panel.kind === "st7789") return st7789Part(panel, wiring)
  const { bias = USUAL_BIAS, voltage: [lowest, highest] = USUAL_VOLTAGES } = panel
  const show = isUpsideDown ? "showUpsideDown" : "showUpright"
  return {
    imports: `import { ${show}, startPcd8544 } from "../device/panels/pcd8544"`,
    statements: `const panel = await startPcd8544(${wiring}, ${literal({ bias, lowest, highest })}, ${show})`,
  }
}

function st7789Part(panel: St7789Description, wiring: string): Part {
  const [left, top] = panel.offset
  const orientation = ORIENTATIONS[panel.rotation]
  const glass = literal({ left, top, width: panel.width, height: panel.height, orientation })
  const hex = (bytes: number[]): string =>
    bytes.length ? `hex\`${Buffer.from(bytes).toString("hex")}\`` : "undefined"
  const setup = (panel.setup ?? []).map(
    ([command, ...parameters]) => `await send(${hex([command])}, ${hex(parameters)})`,
  )
  const corners = panel.corners?.map((direction) => KEYS[direction]).join(", ")
  return {
    imports:
      'import { send } from "../device/panels/spi"\n' +
      'import { labelCorners, startSt7789 } from "../device/panels/st7789"',
    statements: [
      `const panel = await startSt7789(${wiring}, ${glass})`,
      ...setup,
      ...(corners ? [`await labelCorners([${corners}])`] : []),
    ].join("\n"),
  }
}
