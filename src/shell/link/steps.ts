import { millis } from "@devicescript/core"
import { Buttons, Game, NEVER, Outcome, playing } from "../../core/contract"
import { dropLastRound, Event, inputs, lags, stagesAhead, writeEvent } from "../../core/lockstep"
import { Key } from "../../core/machine"
import { Input, nextInput, PAIR_MS, Signal, takeHeld } from "../../ui/input"
import { breathe } from "../../ui/screen"
import { drawWhole, frameMsOf, MAX_LAG_MS, MAX_SKIPPED_DRAWINGS } from "../playing/game-loop"
import { digest } from "../storage/digest"
import { isLinked, sendNow } from "./connection"
import { isOver } from "./conversation"

// The game loop of a linked match. This player's presses and ticks are written to the stream by
// this handheld's own clock, and the game gets both players' as they arrive. So the link's delay
// costs response, and not pace.

/** Ticks are written at most this much further ahead than the link has lately needed. */
const SPARE_MS = 150
/** A tick that is held up for this long means that the link is lost. */
const LATE_MS = 1000
const LAG_UNIT_MS = 8
const MAX_LAG = Event.Digest - Event.Lag - 1
/** The two clocks close half of their gap in about a third of a second. Slower steps would overshoot. */
const SHARING_MS = 256
const SLOWEST_STEP_MS = 200
/** A Keep and the first player's tick may come before the event that the game gets. */
const EVENTS_AT_ONCE = 3

let game: Game
/** This handheld's next tick is written `wait` ms after `tickedAt`. */
let wait: number
let tickedAt: number
/** How many of its ticks are written, and not yet played. */
let ticksAhead: number
/** Until this time, this player's last press may turn out to be half of the pause pair. */
let keepAt: number
/** Whose press has been played and is not yet kept, and the state before it. */
let presser: number
let beforePress: number[]
/** The first player's tick, while it waits for the second's. */
let firstTick: number
let skipped = 0

export function startRound(chosen: Game, seed: number): void {
  game = chosen
  ticksAhead = 0
  playing.score = 0
  playing.outcome = Outcome.Playing
  playing.turn = keepAt = presser = beforePress = firstTick = undefined
  dropLastRound()
  wait = (game.start(seed, playing.options) as number) ?? frameMsOf(game)
  // With neither, the second player's presses would never be played.
  if (wait === NEVER && playing.turn === undefined) {
    throw new Error("a linked game needs playing.turn, or ticks")
  }
  writeDigest()
}

/**
 * Plays after `stillMs`, until the round ends (Signal.Due), this player pauses (Signal.Pause), or
 * the other handheld stops or falls silent (Signal.News).
 */
export async function playSteps(stillMs: number): Promise<Input> {
  const side = playing.side
  const isHeld = game.buttons === Buttons.Hold
  tickedAt = millis() + stillMs + (ticksAhead && ticksAhead * wait)
  while (!hasEnded()) {
    const isOwnTurn = playing.turn === undefined || nextSide() === side
    const isHeldUp = ticksAhead * wait >= lags[side] * LAG_UNIT_MS + SPARE_MS
    const isUnsure = keepAt !== undefined
    const due = keepAt ?? (isOwnTurn ? tickedAt + wait + (isHeldUp ? LATE_MS : 0) : NEVER)
    const input = await nextInput(due, false, hasNews)
    const isDue = millis() >= due
    const isPress = input <= Key.Left
    const pauses = input === Signal.Pause || input === Signal.PausePair || input === Signal.Away
    const stops = pauses || mustStop() || (isDue && isHeldUp && !isUnsure)

    if (input === Signal.PausePair && (isUnsure || (isHeld && isOwnTurn))) write(Event.TakeBack)
    else if (isUnsure) {
      if (isDue || isPress || stops) write(Event.Keep)
    } else if (isDue && !stops) {
      tickedAt = Math.max(due, millis() - MAX_LAG_MS)
      ticksAhead += 1
      write(Event.Tick + (isHeld ? takeHeld() : 0))
      sendNow()
    }
    if (isPress && game.press && isOwnTurn && (playing.turn ?? side) === side) {
      write(input)
      if (!isHeld) keepAt = millis() + PAIR_MS + 1
    }
    if (stops) return pauses ? Signal.Pause : Signal.News
    for (let left = EVENTS_AT_ONCE; left && hasEvent(); left -= 1) if (await playEvent()) break
  }
  writeDigest()
  return Signal.Due
}

/** Where both play at once, the rest travels with the next tick. */
function write(event: number): void {
  if (event <= Event.TakeBack) keepAt = undefined
  writeEvent(event)
  if (playing.turn !== undefined) sendNow()
}

function writeDigest(): void {
  const sum = digest(JSON.stringify([game.save(), playing.turn, playing.outcome]), "")
  write(Event.Digest | (sum & 255))
  write(Event.Digest | ((sum >> 8) & 255))
}

/** Whose event is played next. */
function nextSide(): number {
  return presser ?? playing.turn ?? (firstTick ? 1 : 0)
}

function hasEnded(): boolean {
  return playing.outcome !== Outcome.Playing && presser === undefined
}

function hasEvent(): boolean {
  return inputs[nextSide()].length > 0 && !hasEnded()
}

function mustStop(): boolean {
  const ahead = stagesAhead()
  return ahead === 1 || ahead === 2 || isOver() || !isLinked()
}

function hasNews(): boolean {
  return hasEvent() || mustStop()
}

/** Returns whether the game got the event. */
async function playEvent(): Promise<boolean> {
  const side = nextSide()
  const event = inputs[side].shift()
  const takesTurns = playing.turn !== undefined
  const before = beforePress
  presser = beforePress = undefined
  if (event === Event.Keep) return false
  if (event > Event.TakeBack) {
    if (!takesTurns && !side) {
      firstTick = event
      return false
    }
    await playTick(side, event, takesTurns)
    return true
  }

  let asked: number
  if (event <= Key.Left) {
    if (game.buttons !== Buttons.Hold) {
      presser = side
      beforePress = game.save()
    }
    asked = game.press?.(event, side) as number
  } else if (before) {
    playing.outcome = Outcome.Playing
    asked = (game.load(before) as number) ?? frameMsOf(game)
  } else game.takeBack?.(side)
  if (asked !== undefined) {
    wait = asked
    tickedAt = takesTurns && event <= Key.Left ? millis() : Math.max(tickedAt, millis())
  }
  if (takesTurns) writeDigest()
  if (event > Key.Left) await drawWhole(game)
  else if (!game.frameRate) await game.draw(false)
  return true
}

async function playTick(side: number, event: number, takesTurns: boolean): Promise<void> {
  const own = playing.side
  // The message that brought the tick has had part of this slice. A frame has no time for a yield.
  if (!game.frameRate) await breathe()
  if (takesTurns && side !== own) tickedAt = millis()
  else ticksAhead -= 1
  if (!takesTurns) shareDelay()
  const held = (firstTick ?? event) - Event.Tick
  wait = (game.tick?.(held, firstTick ? event - Event.Tick : 0) as number) ?? frameMsOf(game)
  firstTick = undefined
  writeDigest()
  const isBehind = inputs[1 - own].length > 0 || tickedAt + wait <= millis()
  skipped = game.frameRate && isBehind && skipped < MAX_SKIPPED_DRAWINGS ? skipped + 1 : 0
  if (!skipped) await game.draw(false)
}

/**
 * The handheld whose clock is ahead would wait for the whole round trip, and the other not at all.
 * So each moves its clock a little towards the other's, until their waits are equal.
 */
function shareDelay(): void {
  const { side } = playing
  const lag = (millis() - tickedAt + ticksAhead * wait) / LAG_UNIT_MS
  write(Event.Lag + Math.max(0, Math.min(lag | 0, MAX_LAG)))
  tickedAt += ((lags[side] - lags[1 - side]) * Math.min(wait, SLOWEST_STEP_MS)) / SHARING_MS
}
