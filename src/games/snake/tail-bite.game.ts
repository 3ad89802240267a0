import { Game } from "pocket-brick"
import { TAIL_BITE_ICON } from "./assets"
import { draw, leave, playSolo, press, save, tick } from "./shared/solo"
import { TailBite } from "./tail-bite/rules"

function start(seed: number, options: number[]): number {
  const rules = new TailBite()
  rules.begin(seed, options[0])
  return playSolo(rules)
}

function load(state: number[]): number {
  const rules = new TailBite()
  rules.load(state)
  return playSolo(rules)
}

export const game: Game = {
  id: "tail-bite",
  title: "Tail Bite",
  icon: TAIL_BITE_ICON,
  help:
    "Press any way to set off. Food gives 10 points. When the bar runs out, the food only moves.\n" +
    "A wall or your own body ends the game.\n" +
    "Two opposite buttons together pause.",
  options: [{ name: "Pace", values: ["Calm", "Fast"], ownScores: true }],
  loadsAhead: true,
  start,
  load,
  press: press,
  tick: tick,
  draw: draw,
  save: save,
  leave: leave,
}
