import { Buttons, Game, isHeld, Key, playing, playMusic, playTune, stopMusic } from "pocket-brick"
import {
  BOSS_TUNE,
  CLEARED_TUNE,
  GIFT_TUNE,
  HEART_TUNE,
  HOME_TUNE,
  HURT_TUNE,
  ICE_CAVES_TUNE,
  ICON,
  MOON_TUNE,
  NOVA_TUNE,
  POP_TUNE,
  ROCK_BELT_TUNE,
  ROOFTOPS_TUNE,
  WAVES,
  WAVES_NAMES,
} from "./assets"
import { Flight } from "./flight-rules"
import { begin, ENDING, step } from "./rules"
import { drawFlight, forgetImages } from "./view"

/** By level. */
const MUSIC = [ROOFTOPS_TUNE, MOON_TUNE, ROCK_BELT_TUNE, ICE_CAVES_TUNE, HEART_TUNE, HOME_TUNE]
/** By Sound. */
const EFFECTS = [null, POP_TUNE, GIFT_TUNE, NOVA_TUNE, HURT_TUNE, CLEARED_TUNE]
/** The place in `playing.kept` of the furthest level that this player has reached. */
const FURTHEST = 0
/** The place in `playing.options` of Fire, whose second value is Auto. */
const FIRE = 1
/** How far a nova gets between the two presses of a pause. */
const JUST_SET_OFF = 7

let flight: Flight
let novaPressed: boolean

function start(seed: number, options: number[]): void {
  flight = begin(seed, options[0])
  novaPressed = false
}

function load(state: number[]): void {
  flight = new Flight()
  flight.load(state)
  playing.score = flight.score
  novaPressed = false
}

/** Holding Left spends only one nova, so it is taken as a press. */
function press(key: Key): void {
  if (key === Key.Left) novaPressed = true
}

function tick(held: number): void {
  const steer = +isHeld(held, Key.Down) - +isHeld(held, Key.Up)
  step(flight, steer, playing.options[FIRE] === 1 || isHeld(held, Key.Right), novaPressed)
  novaPressed = false
  const { level, sound, leaving } = flight
  playing.score = flight.score
  playing.outcome = flight.outcome
  // The next level opens as the boss falls.
  const reached = leaving ? level + 1 : level
  if (reached > playing.kept[FURTHEST] && reached < ENDING) playing.kept[FURTHEST] = reached

  if (sound) playTune(EFFECTS[sound])
  if (leaving) stopMusic()
  else playMusic(flight.wave === WAVES[level]?.length ? BOSS_TUNE : MUSIC[level])
}

/** Left and Right together pause too, and that must not cost a nova. */
function takeBack(): void {
  if (!flight.novaX || flight.novaX > JUST_SET_OFF) return
  flight.novaX = 0
  flight.novas += 1
}

function leave(): void {
  flight = undefined
  forgetImages()
}

export const game: Game = {
  id: "comet",
  title: "Comet",
  icon: ICON,
  help:
    "Stop the comet! Hold Up or Down to fly, Right to fire, or set Fire to Auto.\n" +
    "Left sets off a nova: it clears bullets and hurts every foe.\n" +
    "Catch + for a better gun, x for a nova, a heart for a life. A hit costs a life. " +
    "Beat a boss to open the next level.\nUp and Down together pause.",
  options: [
    {
      name: "Level",
      values: WAVES_NAMES,
      unlocked: (kept) => kept[FURTHEST] + 1,
    },
    { name: "Fire", values: ["Hold", "Auto"], since: 1 },
  ],
  version: 1,
  // Version 1 added only the option.
  migrate: (state, version) => (version === 0 ? state : undefined),
  buttons: Buttons.Hold,
  frameRate: 30,
  keeps: [0],
  start,
  load,
  press,
  tick,
  draw: async (whole) => await drawFlight(flight, whole),
  save: () => flight.save(),
  takeBack,
  leave,
}
