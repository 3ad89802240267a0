import { Ending, GameForTwo, Key, playTune } from "pocket-brick"
import { CRASH_TUNE, DUEL_ICON, EAT_TUNE } from "../assets"
import { Duel } from "./rules"
import { drawDuelStep, drawWholeDuel, dropDuelView } from "./view"
import { rivalMove } from "./rival-rules"

const QUEUED_TURNS = 2

export let rules: Duel
let side: number
/** This player's coming turns. They stay out of the rules, which both handhelds must share. */
let turns: Key[]

function start(seed: number, isTeam: boolean, ownSide: number): void {
  rules = new Duel(seed, isTeam)
  side = ownSide
  turns = []
}

function press(key: Key): boolean {
  const heading = turns[turns.length - 1] ?? rules.snakes[side].heading
  if (turns.length === QUEUED_TURNS || !((key ^ heading) & 1)) return false
  turns.push(key)
  return true
}

function takeBack(): void {
  turns.pop()
}

function move(): Key {
  return turns[0] ?? rules.snakes[side].heading
}

function step(mine: Key, theirs: number): number {
  const food = rules.food
  if (turns[0] === mine) turns.shift()
  rules.step(side ? theirs : mine, side ? mine : theirs)
  if (rules.crashed) playTune(CRASH_TUNE)
  else if (rules.snakes[side].head === food) playTune(EAT_TUNE)
  return rules.stepMs()
}

async function draw(whole: boolean): Promise<void> {
  if (whole) await drawWholeDuel(rules, side)
  else drawDuelStep(rules)
}

function stop(): void {
  rules = undefined
  dropDuelView()
}

export const duel: GameForTwo = {
  title: "Duel",
  icon: DUEL_ICON,
  help:
    "Two snakes share the field. Hit a wall or a snake and you lose; head-on is a draw. " +
    "Eat to grow, and cut your rival off.\nA team shares one score, and ends when either crashes." +
    "\nTwo opposite buttons together pause.",
  start,
  press,
  takeBack,
  move,
  computerMove: (): Key => rivalMove(rules),
  step,
  ending: (): Ending => rules.ending,
  score: (): number => rules.score,
  draw,
  stop,
}
