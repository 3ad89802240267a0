import type { Board } from "../../lib/board"
import { moduleOf } from "./modules"
import { circle, group, line, path, rectangle, svgFile, text } from "./svg"
import { type HeaderPin, headerRows, type Wire, wiresOf } from "./wiring"

// No wire is drawn across another. Each runs straight out from its pin to a tag that names its end,
// and the panel is drawn underneath, with tags of the same colours that name the module's pins.

const WIDTH = 460
const MIDDLE = WIDTH / 2
const MARGIN = 8
const ROW = 26
const HEADERS_TOP = 76
const HALF_MODULE = 62
/** From the middle, along a wire: its resistor, and then its tag. */
const RESISTOR_AT = HALF_MODULE + 8
const RESISTOR_WIDTH = 36
const TAG_AT = RESISTOR_AT + RESISTOR_WIDTH + 6
const TAG_WIDTH = 90
const PANEL_PITCH = 54
const PANEL_HEIGHT = 170
const KEY_HEIGHT = 34

const PAPER = "#fbfaf6"
const INK = "#1f2937"
const GOLD = "#f2c14e"
const METAL = "#cbd5e1"
const CIRCUIT_BOARD = { rp2040: "#14663a", other: "#27303f" }

/** A panel module's circuit board, its glass, and the name on the glass. */
const PANELS = {
  pcd8544: { board: "#a32020", glass: "#a8c484", ink: "#1e2a1c", name: "Nokia 5110 LCD" },
  oled: { board: "#1e3a8a", glass: "#0b0f19", ink: "#e0f2fe", name: "I2C OLED" },
  "oled-spi": { board: "#1e3a8a", glass: "#0b0f19", ink: "#e0f2fe", name: "SPI OLED" },
  st7789: { board: "#1e3a8a", glass: "#0b0f19", ink: "#a8c484", name: "ST7789 LCD" },
}

/** A board's wiring, as a whole SVG file. `wiresOf` gives the same facts as text. */
export function wiringPicture(board: Board): string {
  const wires = wiresOf(board)
  const rows = headerRows(board)
  const panelTop = HEADERS_TOP + rows.length * ROW + 34
  const keyTop = panelTop + (board.readyMade ? 0 : PANEL_HEIGHT)
  return svgFile(
    {
      width: WIDTH,
      height: keyTop + KEY_HEIGHT,
      title: `Wiring: ${board.title}`,
      description: wires.map(({ pin, wiredTo }) => `${pin}: ${wiredTo}.`).join(" "),
    },
    [
      rectangle(0, 0, WIDTH, keyTop + KEY_HEIGHT, PAPER, 10),
      title(board.title),
      ...moduleBody(board, rows.length),
      ...rows.flatMap(([left, right], row) => {
        const y = HEADERS_TOP + (row + 0.5) * ROW
        return [headerPin(board, left, -1, y), headerPin(board, right, 1, y)]
      }),
      ...(board.readyMade ? [] : panel(board, wires, panelTop)),
      ...key(board, keyTop + 12),
    ],
  )
}

/** A long title is set smaller, to fit. */
function title(words: string): string {
  const size = Math.min(17, Math.floor((WIDTH - 2 * MARGIN) / (0.62 * words.length)))
  return text(words, MIDDLE, 24, { fill: INK, size, isBold: true })
}

function moduleBody(board: Board, rows: number): string[] {
  const { chip, usbAt } = moduleOf(board)
  const [top, height] = [HEADERS_TOP - 14, rows * ROW + 28]
  const fill = chip === "rp2040" ? CIRCUIT_BOARD.rp2040 : CIRCUIT_BOARD.other
  const body = rectangle(MIDDLE - HALF_MODULE, top, 2 * HALF_MODULE, height, fill, 6)
  if (!usbAt) return [body, text("pins by number", MIDDLE, top - 10, { fill: INK, size: 12 })]
  const y = usbAt === "top" ? top : top + height
  return [
    body,
    rectangle(MIDDLE - 22, y - 12, 44, 24, METAL, 4),
    text("USB", MIDDLE, y, { fill: INK, size: 12, isBold: true }),
  ]
}

/** `side` is -1 for the left header and 1 for the right. */
function headerPin(board: Board, { name, wire }: HeaderPin, side: number, y: number): string {
  const x = (distance: number): number => MIDDLE + side * distance
  const pad = x(HALF_MODULE - 8)
  const label = text(name, x(HALF_MODULE - 17), y, {
    fill: wire ? "#ffffff" : "#b6c2bd",
    size: 12,
    isBold: !!wire,
    anchor: side < 0 ? "start" : "end",
  })
  if (!wire) return group([circle(pad, y, 4, GOLD), label])

  const middleOf = (from: number, width: number): number => x(from + width / 2)
  const isFree = wire.part === "nothing"
  const isEarthed = !board.readyMade && (wire.part === "button" || wire.part === "buzzer")
  return group([
    line(pad, y, x(TAG_AT), y, wire.colour, isFree),
    circle(pad, y, 5, GOLD),
    label,
    ...(wire.ohms ? resistor(wire.ohms, middleOf(RESISTOR_AT, RESISTOR_WIDTH), y) : []),
    ...(isEarthed ? [earth(x(TAG_AT + TAG_WIDTH), y, side)] : []),
    ...tag(wire.end, middleOf(TAG_AT, TAG_WIDTH), y, TAG_WIDTH, wire.colour),
  ])
}

function tag(words: string, x: number, y: number, width: number, colour: string): string[] {
  const size = Math.min(13, Math.floor(width / (0.6 * words.length)))
  return [
    rectangle(x - width / 2, y - 10, width, 20, colour, 10),
    text(words, x, y, { fill: "#ffffff", size }),
  ]
}

function resistor(ohms: number, x: number, y: number): string[] {
  return [
    rectangle(x - RESISTOR_WIDTH / 2, y - 8, RESISTOR_WIDTH, 16, "#ead7a8", 3),
    text(`${ohms}Ω`, x, y, { fill: INK, size: 11 }),
  ]
}

/** The sign for ground, at the end of a short wire that goes towards `side`. */
function earth(x: number, y: number, side: number): string {
  return path(`M${x} ${y}h${side * 12}v3m-7 0h14m-11.5 3.5h9m-6.5 3.5h4`, INK)
}

function panel(board: Board, wires: Wire[], top: number): string[] {
  const look = PANELS[board.panel.kind]
  const pins = wires.filter(({ part }) => part === "panel" || part === "ground")
  const width = Math.max(4, pins.length) * PANEL_PITCH + 8
  return [
    rectangle(MIDDLE - width / 2, top + 42, width, 116, look.board, 6),
    rectangle(MIDDLE - 84, top + 84, 168, 64, look.glass, 3),
    text(look.name, MIDDLE, top + 108, { fill: look.ink, size: 15, isBold: true }),
    text("its pins' order varies", MIDDLE, top + 128, { fill: look.ink, size: 12 }),
    ...pins.map(({ pin, part, end, colour }, index) => {
      const x = MIDDLE + (index - (pins.length - 1) / 2) * PANEL_PITCH
      const marking = part === "ground" ? "GND" : end.replace("panel ", "")
      return group([
        line(x, top + 20, x, top + 52, colour),
        circle(x, top + 52, 5, GOLD),
        ...tag(pin, x, top + 12, PANEL_PITCH - 6, colour),
        text(marking, x, top + 70, { fill: "#ffffff", size: 12, isBold: true }),
      ])
    }),
  ]
}

function key(board: Board, y: number): string[] {
  const style = { fill: INK, size: 13 }
  if (board.readyMade) return [text("The panel and the buttons come wired.", MIDDLE, y, style)]
  return [
    earth(MIDDLE - 140, y - 5, 1),
    text("The part's other leg goes to any GND.", MIDDLE - 112, y, { ...style, anchor: "start" }),
  ]
}
