import { Key, Outcome, Random } from "pocket-brick"
import { CARDS_TABLE, COLUMNS_TABLE, FUSE_SECONDS_TABLE } from "./assets"

export const LAST_LEVEL = 4
export const NO_CARD = -1
export const TICKS_A_SECOND = 20

/** Ticks for which two cards show, and for which a finished board does. */
const PAIR_TICKS = 7
const LOOK_TICKS = 24
const END_TICKS = 26

const PAIR_POINTS = 10
/** In a calm game, each try under three a pair earns a bonus. */
const TRIES_ALLOWED_A_PAIR = 3
const SPARE_TRY_POINTS = 5
/** The computer overlooks one card in this many. */
const OVERLOOK_ODDS = 3
/** A fuse ticks aloud in its last seconds. */
const LOUD_TICKS = 5 * TICKS_A_SECOND

export enum Mode {
  Calm,
  Fuse,
  ForTwo,
}

/** How a card lies. The values between are the frames that lead from one to the next. */
export enum Face {
  Down = 0,
  EdgeOn = 2,
  Up = 3,
  Matched = 6,
}

export enum Sound {
  None,
  Turn,
  Pair,
  Miss,
  Cleared,
  Tick,
  Bang,
}

/** Marks a card whose pair has been found. With it a saved card still takes one byte. */
export const FOUND = 32

const SAVED_FIELDS = 12

export class Table {
  mode: Mode
  level: number
  turn: number
  cursor: number
  /** The places of the cards that this try has turned. */
  first: number
  second: number
  /** Ticks until two cards are judged, or until a finished board is left. */
  wait: number
  tries: number
  /** Ticks until it goes off. It burns only in Mode.Fuse. */
  fuse: number
  /** A bit for each card that the computer remembers. */
  noticed: number
  random: Random
  /** By side: pairs, or one player's points. */
  scores: number[]
  /** By place, row by row. Cards 0 and 1 are a pair, then 2 and 3, and so on. */
  cards: number[]
  faces: Face[] = []
  /** Each card's frame on its way to its face. */
  frames: number[]
  outcome = Outcome.Playing
  /** What the last press or tick should sound like. */
  sound = Sound.None

  constructor(state: number[]) {
    this.mode = state[0]
    this.turn = state[1]
    this.cursor = state[2]
    this.first = state[3]
    this.second = state[4]
    this.wait = state[5]
    this.tries = state[6]
    this.fuse = state[7]
    this.noticed = state[8]
    this.random = new Random(state[9])
    this.scores = state.slice(10, SAVED_FIELDS)
    const cards = (this.cards = state.slice(SAVED_FIELDS))
    this.level = CARDS_TABLE.indexOf(cards.length)
    for (let place = cards.length - 1; place >= 0; place -= 1) {
      const isUp = place === this.first || place === this.second || !this.fuse
      this.faces[place] = cards[place] & FOUND ? Face.Matched : isUp ? Face.Up : Face.Down
    }
    this.frames = this.faces.slice()
  }

  toState(): number[] {
    // prettier-ignore
    return [
      this.mode, this.turn, this.cursor, this.first, this.second, this.wait, this.tries,
      this.fuse, this.noticed, this.random.state, ...this.scores, ...this.cards,
    ]
  }
}

export function begin(seed: number, mode: Mode, turn: number): Table {
  const table = new Table([mode, turn, 0, NO_CARD, NO_CARD, 0, 0, 0, 0, seed, 0, 0])
  table.level = mode === Mode.ForTwo ? LAST_LEVEL : 0
  deal(table)
  table.frames = table.faces.slice()
  return table
}

function deal(table: Table): void {
  const { cards, faces, frames, level, random } = table
  const count = CARDS_TABLE[level]
  for (let card = 0; card < count; card += 1) {
    const place = random.below(card + 1)
    cards[card] = cards[place]
    cards[place] = card
    faces[card] = Face.Down
    frames[card] = Face.EdgeOn
  }
  table.cursor = table.tries = 0
  table.fuse = FUSE_SECONDS_TABLE[level] * TICKS_A_SECOND
}

/** Left and Right go on from row to row, and Down comes round to the top. */
export function moveCursor(table: Table, key: Key): void {
  const count = CARDS_TABLE[table.level]
  const step = key === Key.Down ? COLUMNS_TABLE[table.level] : key === Key.Right ? 1 : count - 1
  table.cursor = (table.cursor + step) % count
}

/** Turns the card at the cursor, if it is face down. Two cards that are showing are judged first. */
export function turnCard(table: Table): void {
  if (table.second !== NO_CARD) {
    // The rival is owed a whole look at a miss, and has the next turn.
    if (table.mode === Mode.ForTwo && !isPair(table)) return
    judge(table)
  }
  const { cursor } = table
  if (table.faces[cursor] !== Face.Down) return
  table.faces[cursor] = Face.Up
  table.frames[cursor] = Face.Down + 1
  table.sound = Sound.Turn
  if (table.random.below(OVERLOOK_ODDS)) table.noticed |= 1 << table.cards[cursor]
  if (table.first === NO_CARD) table.first = cursor
  else {
    table.second = cursor
    table.wait = isPair(table) ? PAIR_TICKS : LOOK_TICKS
  }
}

function isPair(table: Table): boolean {
  return (table.cards[table.first] ^ table.cards[table.second]) === 1
}

function judge(table: Table): void {
  const { cards, faces, first, second, scores, mode } = table
  const isFound = isPair(table)
  faces[first] = faces[second] = isFound ? Face.Matched : Face.Down
  table.first = table.second = NO_CARD
  table.wait = 0
  table.tries += 1
  table.sound = isFound ? Sound.Pair : Sound.Miss
  if (isFound) {
    cards[first] |= FOUND
    cards[second] |= FOUND
    scores[table.turn] += mode === Mode.ForTwo ? 1 : PAIR_POINTS
  } else if (mode === Mode.ForTwo) table.turn ^= 1
  if (faces.includes(Face.Down)) return

  table.wait = END_TICKS
  table.sound = Sound.Cleared
  const spareTries = (faces.length >> 1) * TRIES_ALLOWED_A_PAIR - table.tries
  if (mode === Mode.Calm) scores[0] += Math.max(0, spareTries) * SPARE_TRY_POINTS
  else if (mode === Mode.Fuse) scores[0] += secondsLeft(table)
}

export function secondsLeft(table: Table): number {
  return ((table.fuse + TICKS_A_SECOND - 1) / TICKS_A_SECOND) | 0
}

/** One tick. Returns whether another is needed. */
export function step(table: Table): boolean {
  const { faces, frames } = table
  if (table.wait) {
    table.wait -= 1
    if (!table.wait) {
      if (table.second === NO_CARD) leaveBoard(table)
      else judge(table)
    }
  }
  // The last pair counts as soon as it is turned.
  const burns = table.mode === Mode.Fuse && faces.includes(Face.Down)
  if (burns) burn(table)

  let isMoving = false
  for (let place = faces.length - 1; place >= 0; place -= 1) {
    if (frames[place] !== faces[place]) {
      frames[place] += frames[place] < faces[place] ? 1 : -1
      isMoving = true
    }
  }
  return isMoving || burns || table.wait > 0
}

function burn(table: Table): void {
  const { faces } = table
  table.fuse -= 1
  if (table.fuse > LOUD_TICKS || table.fuse % TICKS_A_SECOND) return
  table.sound = Sound.Tick
  if (table.fuse) return
  for (let place = 0; place < faces.length; place += 1) faces[place] = faces[place] || Face.Up
  table.second = NO_CARD
  table.wait = 2 * END_TICKS
  table.sound = Sound.Bang
}

function leaveBoard(table: Table): void {
  const lead = table.scores[0] - table.scores[1]
  if (table.mode === Mode.ForTwo) {
    table.outcome = lead > 0 ? Outcome.FirstWon : lead ? Outcome.SecondWon : Outcome.Draw
  } else if (!table.fuse) table.outcome = Outcome.Lost
  else if (table.level === LAST_LEVEL) table.outcome = Outcome.Won
  else {
    table.level += 1
    deal(table)
  }
}
