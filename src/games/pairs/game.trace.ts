import {
  onlyFields,
  type Position,
  refusePosition,
  type Tracer,
  wholeNumber,
  wholeNumbers,
} from "pocket-brick/trace"
import { CARDS_TABLE, FUSE_SECONDS_TABLE } from "./assets"
import {
  begin,
  Face,
  FOUND,
  Mode,
  NO_CARD,
  secondsLeft,
  Table,
  TICKS_A_SECOND,
  turnCard,
} from "./rules"

const BOARD_FIELDS = ["cards", "matched", "showing", "cursor", "tries"]
/** By Mode. */
const OWN_FIELDS = [["score"], ["score", "seconds"], ["pairs", "turn"]]
const MOST = 8191

function describe(state: number[]): Position {
  const table = new Table(state)
  const { cards, faces, cursor, tries, scores } = table
  const own: Position = {
    score: scores[0],
    seconds: secondsLeft(table),
    pairs: scores,
    turn: table.turn + 1,
  }
  return {
    cards: cards.map((card) => (card % FOUND) >> 1),
    matched: faces.flatMap((face, place) => (face === Face.Matched ? [place] : [])),
    showing: [table.first, table.second].filter((place) => place !== NO_CARD),
    cursor,
    tries,
    ...Object.fromEntries(OWN_FIELDS[table.mode].map((field) => [field, own[field]])),
  }
}

function stateFrom(position: Position, seed: number, mode: Mode): number[] {
  onlyFields(position, [...BOARD_FIELDS, ...OWN_FIELDS[mode]])
  const table = begin(seed, mode, 0)
  if ("cards" in position) layCards(table, position)
  const given = { ...describe(table.toState()), ...position }
  layMatched(table, placesIn(given, "matched", table))

  const showing = placesIn(given, "showing", table)
  for (const place of showing) {
    if (showing.length > 2 || table.faces[place] !== Face.Down) {
      refusePosition('"showing" must be at most two different cards that are not matched.')
    }
    table.cursor = place
    turnCard(table)
  }
  table.cursor = wholeNumber(given, "cursor", 0, table.cards.length - 1)
  table.tries = wholeNumber(given, "tries", 0, MOST)
  if (mode === Mode.ForTwo) {
    table.scores = wholeNumbers(given, "pairs", 2, 0, table.cards.length / 2)
    table.turn = wholeNumber(given, "turn", 1, 2) - 1
  } else table.scores[0] = wholeNumber(given, "score", 0, MOST)
  if (mode === Mode.Fuse) {
    table.fuse = wholeNumber(given, "seconds", 1, FUSE_SECONDS_TABLE[table.level]) * TICKS_A_SECOND
  }
  return table.toState()
}

/** The number of cards says which level it is. */
function layCards(table: Table, position: Position): void {
  const sizes = [...CARDS_TABLE]
  table.level = Array.isArray(position.cards) ? sizes.indexOf(position.cards.length) : -1
  if (table.level < 0) refusePosition(`"cards" must be a list of ${sizes.join(" or ")} cards.`)
  const count = sizes[table.level]
  const pictures = wholeNumbers(position, "cards", count, 0, count / 2 - 1)
  table.cards = pictures.map((picture, place) => 2 * picture + +(pictures.indexOf(picture) < place))
  if (new Set(table.cards).size < count) refusePosition('"cards" must have each picture twice.')
  table.faces = pictures.map(() => Face.Down)
  table.fuse = FUSE_SECONDS_TABLE[table.level] * TICKS_A_SECOND
}

function layMatched(table: Table, matched: number[]): void {
  const { cards, faces } = table
  for (const place of matched) {
    faces[place] = Face.Matched
    if (!matched.includes(cards.indexOf(cards[place] ^ 1))) {
      refusePosition(`"matched" has the card at ${place}, but not its partner.`)
    }
  }
  for (const place of matched) cards[place] |= FOUND
  // A finished board is left at the next tick.
  if (!faces.includes(Face.Down)) table.wait = 1
}

function placesIn(position: Position, field: string, table: Table): number[] {
  const places = position[field]
  if (!Array.isArray(places)) refusePosition(`"${field}" must be a list of places, such as [0,3].`)
  return wholeNumbers(position, field, places.length, 0, table.cards.length - 1)
}

/** A line for each card that is turned, and for each try that ends. */
function isStep(_event: string, before: Position, after: Position): boolean {
  const lie = ({ cards, showing, tries }: Position): string => String([cards, showing, tries])
  return lie(before) !== lie(after) || (after.seconds === 0 && before.seconds !== 0)
}

export const tracer: Tracer = {
  modes: { pairs: [Mode.Calm], "pairs-fuse": [Mode.Fuse] },
  describe,
  stateFrom: (position, seed, [mode]) => stateFrom(position, seed, mode),
  isStep,
}

export const tracerForTwo: Tracer = {
  describe,
  stateFrom: (position, seed) => stateFrom(position, seed, Mode.ForTwo),
  isStep,
}
