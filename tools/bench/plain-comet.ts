import type { Board } from "../../lib/board"
import type { Program } from "../../lib/program"
import { hardwareSettings } from "../boards/entry-point"
import { buildProgram } from "../build/program"
import type { Project } from "../project"

const PLAIN_ENTRY = "src/generated/plain-comet.ts"

/**
 * Comet's own rules, drawn as DeviceScript's documentation would have it: clear the stock OLED
 * driver's image, draw and print everything, and call `show`. It has no music, and never rests.
 */
const PLAIN_COMET = `
const display = new SSD1306Driver({ width: 128, height: 64, devAddr: 0x3c })
await display.init()
const image = display.image
const [left, top] = [22, 8]

const layers = [VEINS_BACKDROP, PIPES_BACKDROP, PIPES_BACKDROP_FLIPPED].map((art) => frameOf(art, 0))
const layerTops = [16, 43, 8]
const [ship, shot, crab, bullet, saucer] = [SHIP, SHOT, CRAB, BULLET, SAUCER].map((art) => frameOf(art, 0))

async function drawFrame() {
  step(flight, 0, true, false)
  image.fill(0)
  for (let i = 0; i < layers.length; i += 1) {
    const width = layers[i].width
    for (let x = -((flight.clock >> 1) % width); x < 84; x += width) {
      image.drawTransparentImage(layers[i], left + x, top + layerTops[i])
    }
  }
  for (const thing of flight.things) {
    const look = thing.kind === Kind.Crab ? crab : thing.kind === Kind.Bullet ? bullet : saucer
    image.drawTransparentImage(look, left + (thing.x >> 4), top + (thing.y >> 4))
  }
  flight.shots.forEach((y, lane) => {
    if (y) image.drawTransparentImage(shot, left + 12 + lane * 4, top + y - 2)
  })
  image.drawTransparentImage(ship, left, top + flight.y - 4)
  image.print(flight.lives + " " + flight.novas + " " + flight.score, left, 0, 1)
  await display.show()
}

while (true) {
  await drawFrame()
  await sleep(1)
}
`

/** Without `kHz` the bus runs at the firmware's default. It gets the cure for the freeze, to last. */
export function buildPlainComet(
  project: Project,
  board: Board,
  state: number[],
  kHz?: number,
): Promise<Program> {
  const source = `import { gpio, sleep } from "@devicescript/core"
import { SSD1306Driver } from "@devicescript/drivers"
import { configureHardware } from "@devicescript/servers"
import { stayAwake } from "../device/stay-awake"
import { BULLET, CRAB, Kind, PIPES_BACKDROP, PIPES_BACKDROP_FLIPPED } from "../games/comet/assets"
import { SAUCER, SHIP, SHOT, VEINS_BACKDROP } from "../games/comet/assets"
import { Flight } from "../games/comet/flight-rules"
import { step } from "../games/comet/rules"
import { frameOf } from "../ui/sprite"

configureHardware(${hardwareSettings(board, kHz)})
stayAwake.start()
const flight = new Flight()
flight.load(JSON.parse("${JSON.stringify(state)}"))
${PLAIN_COMET}`
  return buildProgram(project, PLAIN_ENTRY, new Map([[PLAIN_ENTRY, source]]))
}
