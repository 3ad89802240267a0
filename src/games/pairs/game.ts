import { Game, Key, NEVER, playing, playTune, Rival, Wait } from "pocket-brick"
import { BANG_TUNE, CLEARED_TUNE, ICON, MISS_TUNE, PAIR_TUNE, TICK_TUNE, TURN_TUNE } from "./assets"
import { choosePlace } from "./computer-rules"
import { begin, Mode, moveCursor, Sound, step, Table, TICKS_A_SECOND, turnCard } from "./rules"
import { drawTable, dropView } from "./view"

const TICK_MS = 1000 / TICKS_A_SECOND
/** The computer points at a card for this long before it turns it. */
const POINT_MS = 450

let table: Table
/** While ticks are coming, a press must not put the next one off, or it would hold up the fuse. */
let isTicking: boolean

function start(seed: number, options: number[]): number {
  const isAlone = playing.rival === Rival.None
  return takeUp(isAlone ? begin(seed, options[0], 0) : begin(seed, Mode.ForTwo, playing.round & 1))
}

function takeUp(dealt: Table): number {
  table = dealt
  isTicking = false
  report()
  return TICK_MS
}

function isComputersTurn(): boolean {
  return playing.rival === Rival.Computer && table.turn === 1
}

function press(key: Key): Wait {
  if (isComputersTurn()) return undefined
  if (key === Key.Up) turnCard(table)
  else moveCursor(table, key)
  report()
  if (isTicking || key !== Key.Up) return undefined
  isTicking = true
  return TICK_MS
}

function tick(): number {
  isTicking = step(table)
  let wait = isTicking ? TICK_MS : NEVER
  if (!isTicking && !table.outcome && isComputersTurn()) {
    const place = choosePlace(table)
    wait = place === table.cursor ? TICK_MS : POINT_MS
    if (place === table.cursor) turnCard(table)
    table.cursor = place
  }
  report()
  return wait
}

/** Tells the shell and the buzzer what has happened. */
function report(): void {
  playing.turn = table.turn
  playing.score = table.scores[0]
  playing.outcome = table.outcome
  if (table.sound) {
    // By Sound. Made here, the list takes no heap while another game is played.
    playTune(
      [null, TURN_TUNE, PAIR_TUNE, MISS_TUNE, CLEARED_TUNE, TICK_TUNE, BANG_TUNE][table.sound],
    )
  }
  table.sound = Sound.None
}

function leave(): void {
  table = undefined
  dropView()
}

export const game: Game = {
  id: "pairs",
  title: "Pairs",
  icon: ICON,
  help:
    "Find the cards that match. Left, Right and Down move. Up turns a card.\n" +
    "Alone, clear five boards. Calm gives a bonus for few tries, Fuse for seconds left.\n" +
    "For two, a pair gives another turn. Most pairs wins.\nLeft and Right together pause.",
  rivals: [Rival.None, Rival.Computer, Rival.Person, Rival.Link],
  options: [{ name: "Alone", values: ["Calm", "Fuse"], ownScores: true }],
  start,
  load: (state) => takeUp(new Table(state)),
  press,
  tick,
  draw: async (whole) => await drawTable(table, whole),
  save: () => table.toState(),
  leave,
}
