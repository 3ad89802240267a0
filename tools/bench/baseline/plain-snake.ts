import { compile } from "../../build/compiler"
import type { Program } from "../../../sim/host/program"
import { programSources } from "../../build/sources"
import type { Board } from "../../../sim/boards/board"
import { hardwareSettings } from "../../boards/entry-point"
import type { Project } from "../../project"

export const BASELINE_ENTRY = "src/plain-snake.ts"
export const BASELINE_STEP_MS = 200

/**
 * The baseline: a 100-cell Snake as the DeviceScript documentation would have one written. Each step
 * moves a list of cells, redraws everything, prints the score and calls the stock driver's `show`.
 * It steers itself along the same spiral as the measured game.
 */
const PLAIN_SNAKE = `
const display = new SSD1306Driver({ width: 128, height: 64, devAddr: 0x3c })
await display.init()
const image = display.image

const body: { x: number; y: number }[] = [{ x: 0, y: 0 }]
const food = { x: 10, y: 8 }
let score = 0
let steps = 0

function ahead() {
  const head = body[body.length - 1]
  steps += 1
  return steps % 20 ? { x: (head.x + 1) % 20, y: head.y } : { x: head.x, y: (head.y + 1) % 9 }
}

async function step() {
  const head = ahead()
  if (body.some((cell) => cell.x === head.x && cell.y === head.y)) throw new Error("crashed")
  body.push(head)
  if (head.x === food.x && head.y === food.y) score += 1
  body.shift()

  image.fill(0)
  image.print("Score " + score, 22, 6, 1)
  image.drawRect(22, 16, 84, 40, 1)
  image.fillRect(24 + food.x * 4, 18 + food.y * 4, 3, 3, 1)
  for (const cell of body) image.fillRect(24 + cell.x * 4, 18 + cell.y * 4, 3, 3, 1)
  await display.show()
}

while (body.length < 100) body.push(ahead())
while (true) {
  await step()
  await sleep(${BASELINE_STEP_MS})
}
`

export interface BaselineOptions {
  /** Left out, the bus runs at the firmware's default of 100 kHz. */
  kHz?: number
  busShim?: boolean
}

/** Compiles the baseline for an OLED board. It gets the cure for the freeze, or it would not last. */
export function buildBaseline(
  project: Project,
  board: Board,
  { kHz, busShim }: BaselineOptions,
): Promise<Program> {
  const source = `${busShim ? 'import "./simulator/bus-shim"' : ""}
import { gpio, sleep } from "@devicescript/core"
import { SSD1306Driver } from "@devicescript/drivers"
import { configureHardware } from "@devicescript/servers"
import { stayAwake } from "./device/stay-awake"

configureHardware(${hardwareSettings(board, kHz)})
stayAwake.start()
${PLAIN_SNAKE}`
  return compile(programSources(project).set(BASELINE_ENTRY, source), BASELINE_ENTRY)
}
