import { Ending, Game, Key, Outcome, playing, playTune, Rival } from "pocket-brick"
import { CRASH_TUNE, DUEL_ICON, EAT_TUNE } from "./assets"
import { rivalMove } from "./duel/rival-rules"
import { Duel } from "./duel/rules"
import { drawDuelStep, drawWholeDuel, dropDuelView } from "./duel/view"

let rules: Duel

function start(seed: number, options: number[]): number {
  rules = new Duel(seed, options[0] > 0)
  return rules.stepMs()
}

function load(state: number[]): number {
  rules = new Duel(0, false)
  rules.load(state)
  playing.score = rules.score
  return rules.stepMs()
}

function press(key: Key, side: number): void {
  rules.snakes[side].steer(key)
}

function tick(): number {
  const { snakes, food } = rules
  rules.step(snakes[0].turn, playing.rival === Rival.Computer ? rivalMove(rules) : snakes[1].turn)
  if (rules.crashed) playTune(CRASH_TUNE)
  else if (snakes[playing.side].head === food) playTune(EAT_TUNE)
  playing.score = rules.score
  if (rules.ending !== Ending.None) {
    playing.outcome = rules.isTeam ? Outcome.Lost : Outcome.FirstWon + rules.ending
  }
  return rules.stepMs()
}

async function draw(whole: boolean): Promise<void> {
  if (whole) await drawWholeDuel(rules, playing.side)
  else drawDuelStep(rules)
}

function leave(): void {
  rules = undefined
  dropDuelView()
}

export const game: Game = {
  id: "duel",
  title: "Duel",
  icon: DUEL_ICON,
  help:
    "Two snakes share the field. Hit a wall or a snake and you lose; head-on is a draw. " +
    "Eat to grow, and cut your rival off.\nA team shares one score, and ends when either crashes." +
    "\nTwo opposite buttons together pause.",
  options: [{ name: "Mode", values: ["Duel", "Team"] }],
  rivals: [Rival.Computer, Rival.Link],
  unscored: true,
  start,
  load,
  press,
  tick,
  draw,
  save: (): number[] => rules.save(),
  leave,
}
