import {
  Align,
  BOLD_FONT,
  breathe,
  drawBackdrop,
  drawSprite,
  drawText,
  frameOf,
  framesOf,
  Image,
  screen,
  SCREEN_HEIGHT,
  SCREEN_WIDTH,
  TINY_FONT,
} from "pocket-brick"
import {
  BAT,
  BLAST,
  BLIMP,
  BULLET,
  CAVERN_BACKDROP,
  CRAB,
  CRATERS_BACKDROP,
  DART,
  DUSK_BACKDROP,
  PEAKS_BACKDROP,
  EYE,
  GUNNER,
  HEART_SIGN,
  HUNTER,
  ICE_BACKDROP,
  ICE_BACKDROP_FLIPPED,
  Kind,
  LIFE,
  MINE,
  NOVA,
  NOVA_FRONT,
  NOVA_SIGN,
  PIPES_BACKDROP,
  PIPES_BACKDROP_FLIPPED,
  PLANET_BACKDROP,
  POWER,
  ROCK,
  ROOFTOPS_BACKDROP,
  RUBBLE_BACKDROP,
  SAUCER,
  SHIP,
  SHOT,
  SPARK,
  SPIRE,
  SQUID,
  Trait,
  TURRET,
  VEINS_BACKDROP,
  WAVES_NAMES,
  WHALE,
} from "./assets"
import { BLINK_TICKS, Flight, LANES, NOSE } from "./flight-rules"
import { ENDING, WRECK_TICKS } from "./rules"
import { Thing, traitOf } from "./thing-rules"

/** The rows above this hold the lives, the novas and the score. */
const SKY_TOP = 5
const NAME_TICKS = 55
const SCREEN_BYTES = (SCREEN_WIDTH * SCREEN_HEIGHT) / 8
const BLAST_FRAMES = 4
const LEAST_RELOAD = 4

/** By Kind. */
// prettier-ignore
const LOOKS = [
  BLAST, POWER, NOVA, LIFE, BULLET, DART, SAUCER, HUNTER, TURRET, GUNNER, ROCK, MINE, BAT, SPIRE,
  BLIMP, CRAB, WHALE, SQUID, EYE,
]

// By level.
// prettier-ignore
const DISTANCES = [
  DUSK_BACKDROP, PEAKS_BACKDROP, PLANET_BACKDROP, CAVERN_BACKDROP, VEINS_BACKDROP, DUSK_BACKDROP,
]
// prettier-ignore
const GROUNDS = [
  ROOFTOPS_BACKDROP, CRATERS_BACKDROP, RUBBLE_BACKDROP, ICE_BACKDROP, PIPES_BACKDROP, ROOFTOPS_BACKDROP,
]
const ROOFS = [null, null, null, ICE_BACKDROP_FLIPPED, PIPES_BACKDROP_FLIPPED]

/** What the top line shows, as one number, so that it is drawn only when it changes. */
let shownStatus: number
/** Both frames of each Kind that has been seen. A kept image takes a fifth of the time of `drawSprite`. */
let images: Image[][] = []
/** The top line and the scenery, which moves only at every other tick, and how far it had moved. */
let background: Image
let backgroundScroll: number

// Looked up once, because these run for every thing.
const drawInk = screen.drawTransparentImage
const drawSolid = screen.drawImage
const fillRect = screen.fillRect
const copyToScreen = screen.buffer.blitAt

export function forgetImages(): void {
  images = []
  background = undefined
}

export async function drawFlight(flight: Flight, whole: boolean): Promise<void> {
  const { level, clock } = flight
  const status = flight.score * 64 + flight.lives * 8 + flight.novas
  // The buttons are not read during a busy tick, the top line or the sky, so each gets its own slice.
  // A whole drawing follows no tick.
  if (!whole) await breathe()
  if (whole || status !== shownStatus) {
    shownStatus = status
    backgroundScroll = -1
    drawStatus(flight)
    await breathe()
  }

  if (backgroundScroll === clock >> 1) copyToScreen(0, background.buffer, 0, SCREEN_BYTES)
  else {
    drawScenery(level, clock)
    background = screen.clone()
    backgroundScroll = clock >> 1
  }
  drawThings(flight)
  drawShots(flight)
  drawShip(flight)
  if (clock < NAME_TICKS || level === ENDING) {
    drawText(WAVES_NAMES[level] ?? "Home again!", 48, 14, BOLD_FONT, Align.Centre)
  }
}

/** The further off a layer is, the slower it passes. */
function drawScenery(level: number, clock: number): void {
  fillRect(0, SKY_TOP, SCREEN_WIDTH, SCREEN_HEIGHT, 0)
  drawBackdrop(DISTANCES[level], clock >> 3, 16)
  drawBackdrop(GROUNDS[level], clock >> 1, ROOFS[level] ? 43 : 41)
  if (ROOFS[level]) drawBackdrop(ROOFS[level], clock >> 1, 8)
}

function drawStatus(flight: Flight): void {
  fillRect(0, 0, SCREEN_WIDTH, SKY_TOP, 0)
  for (let life = 0; life < flight.lives; life += 1) drawSprite(HEART_SIGN, life * 6, 0)
  drawSprite(NOVA_SIGN, 35, 0)
  drawText("" + flight.novas, 42, 0, TINY_FONT)
  drawText("" + flight.score, SCREEN_WIDTH + 1, 0, TINY_FONT, Align.Right)
}

function drawThings(flight: Flight): void {
  const { things, struck } = flight
  const beat = (flight.clock >> 3) & 1
  const count = things.length
  let boss: Thing
  // A boss flickers when its health is gone.
  const showsBoss = !(flight.leaving & 2)
  for (let at = 0; at < count; at += 1) {
    const thing = things[at]
    const kind = thing.kind
    if (!images[kind]) images[kind] = framesOf(LOOKS[kind], kind ? 2 : BLAST_FRAMES)
    if (kind < Kind.Blimp) {
      drawInk(images[kind][kind ? beat : (thing.age >> 1) & 3], thing.x >> 4, thing.y >> 4)
    } else if (showsBoss) {
      drawSolid(images[kind][beat], thing.x >> 4, thing.y >> 4)
      boss = thing
    }
  }
  if (boss) {
    const bar = Math.idiv(boss.health * SCREEN_WIDTH, traitOf(boss.kind, Trait.Health))
    fillRect(0, SKY_TOP + 1, bar, 1, 1)
  }
  if (struck?.health)
    drawSprite(SPARK, (struck.x >> 4) - 4, (struck.y >> 4) + (struck.height >> 1) - 2)
}

function drawShots(flight: Flight): void {
  const shots = flight.shots
  const shot = frameOf(SHOT, flight.power)
  for (let lane = 0; lane < LANES; lane += 1) {
    if (!shots[lane]) continue
    drawInk(shot, NOSE + lane * 4, shots[lane] - 2)
    // The best gun leaves these lanes empty, and the others more.
    lane += LEAST_RELOAD - 1
  }
  if (flight.novaX) drawSprite(NOVA_FRONT, flight.novaX - 4, 8)
}

function drawShip(flight: Flight): void {
  if (flight.shield >= BLINK_TICKS || flight.shield & 4) return
  const flown = Math.max(0, flight.leaving - WRECK_TICKS)
  drawSprite(SHIP, (flown * flown) >> 4, flight.y - 4, (flight.clock >> 1) & 1)
}
