import type { Button } from "../../../sim/host/controls"
import type { Project } from "../../project"
import { compileStory, storyName } from "../../story/compile"
import {
  closingMancala,
  closingPairs,
  crowded2048,
  fullestSky,
  longSnake,
  middlingTailBite,
} from "../positions"
import { OWNER, type PausedGame } from "../saves"
import type { Tourist } from "./tourist"

/** A part of the tour. It starts and ends at the home screen. */
export interface Leg {
  /** As `--only` takes it. */
  id: string
  place: string
  walk(tourist: Tourist): void
  paused?: () => PausedGame
}

const START = { isLong: true }
/** A game holds still this long before it moves. */
const STILL_MS = 1000
const FEWEST_STORY_PRESSES = 30
/** A story is read for a press for each so many of its bytes. */
const STORY_BYTES_A_PRESS = 250
/** No two neighbours are opposite, so these never pause. */
const ROUND: Button[] = ["left", "down", "right", "up"]

/** The legs for a project's stories, and the stock parts that it has built in, in the home menu's order. */
export function routeOf({ games, stories, link }: Project): Leg[] {
  return [
    { id: "home", place: "Home", walk: hurryThroughHome },
    ...GAME_LEGS.filter(({ id }) => games.has(id)),
    ...stories.map(storyLeg),
    ...(link ? LINK_LEGS : []),
    { id: "settings", place: "Settings", walk: visitSettings },
    { id: "door", place: "Front door", walk: visitFrontDoor },
    ...(games.has("snake") ? [LONGEST_SNAKE_LEG] : []),
  ]
}

const GAME_LEGS: Leg[] = [
  { id: "tail-bite", place: "Tail Bite", walk: playTailBite, paused: middlingTailBite },
  { id: "snake", place: "Snake II", walk: playSnake, paused: () => longSnake(1) },
  { id: "2048", place: "2048", walk: play2048, paused: crowded2048 },
  { id: "comet", place: "Comet", walk: playComet, paused: fullestSky },
  { id: "mancala", place: "Mancala", walk: playMancala, paused: closingMancala },
  { id: "pairs", place: "Pairs", walk: playPairs, paused: closingPairs },
]

/** It is the guest's game, so this leg comes last. */
const LONGEST_SNAKE_LEG: Leg = { id: "longest", place: "Longest snake", walk: continueLongestSnake }

const LINK_LEGS: Leg[] = [
  { id: "duel", place: "Duel", walk: playDuel },
  { id: "memories", place: "Memories", walk: visitMemories },
]

function storyLeg(file: string): Leg {
  const { title, table } = compileStory(file)
  const presses = Math.max(FEWEST_STORY_PRESSES, table.length / STORY_BYTES_A_PRESS)
  return { id: storyName(file), place: title, walk: (t) => readStory(t, presses) }
}

/** Each press comes while the last one's slide is still going. */
function hurryThroughHome(t: Tourist): void {
  for (const way of ["down", "down", "up"] as const) t.press("move", way, { hurries: true })
  t.press("move", "up")
}

/** Opens a game's menu, and looks at what every game has. */
function browse(t: Tourist, hasScores = true): void {
  t.pick(t.place)
  t.pick("Help", { way: "up" })
  t.read()
  if (!hasScores) return
  t.pick("Top scores", { way: "up" })
  if (t.sees("^", "tiny")) t.press("Top scores", "down")
  t.back()
}

/** Opens a list or a dial from a menu, moves, and keeps the new value. */
function adjust(t: Tourist, item: string, way: Button): void {
  t.pick(item, { way: "up" })
  t.press(item.replace(/:.*/, ""), way)
  t.press("keep a value", "right")
}

/** Continues from the game's menu, pauses, and goes on. */
function continueAndPause(t: Tourist, first: Button, second: Button): void {
  t.pick("Continue", { ...START, way: "up" })
  t.pause(first, second)
  t.press("play on", "left")
}

function startOverFromPause(t: Tourist): void {
  t.pick("New game", { as: "ask before a new game" })
  t.pick("Yes", { ...START, as: "New game" })
}

function quit(t: Tourist): void {
  t.pick("Quit", { way: "up" })
  t.back()
}

function playTailBite(t: Tourist): void {
  browse(t)
  t.pick("Pace: ", { way: "up" })
  continueAndPause(t, "left", "right")
  t.tap("up")
  t.waitFor("<MENU")
  t.press("New game", "right", START)
  t.tap("up")
  t.waitFor("<MENU")
  t.back()
  t.back()
}

function playSnake(t: Tourist): void {
  browse(t)
  adjust(t, "Maze: ", "down")
  adjust(t, "Level: ", "up")
  continueAndPause(t, "left", "right")
  t.pause("left", "right")
  startOverFromPause(t)
  t.pause("left", "right")
  quit(t)
}

function continueLongestSnake(t: Tourist): void {
  // Logging out and coming in as the guest is timed at the front door.
  for (const button of ["left", "left", "right", "right"] as const) {
    t.tap(button)
    t.rig.run(300)
  }
  t.pick("Snake II")
  t.pick("Continue", START)
  t.pause("left", "right")
  quit(t)
}

function play2048(t: Tourist): void {
  browse(t)
  t.pick("Continue", { ...START, way: "up" })
  t.press("slide", "left")
  t.waitFor("KEEP GOING>")
  t.press("play on", "right")
  for (let move = 1; move <= 12; move++) t.press("slide", ROUND[move % 4], { mayBeIdle: true })
  t.pause("left", "right")
  t.pick("Undo")
  t.pause("up", "down")
  startOverFromPause(t)
  t.pause("left", "right")
  quit(t)
}

function playComet(t: Tourist): void {
  browse(t)
  t.pick("Level: ", { way: "up" })
  t.back()
  t.pick("Continue", { ...START, way: "up" })
  t.rig.run(STILL_MS)
  t.pause("up", "down")
  t.press("play on", "left")
  t.pause("up", "down")
  startOverFromPause(t)
  t.pause("up", "down")
  quit(t)
}

/** With no other handheld, a call ends at the screen that asks for one. */
function callNobody(t: Tourist): void {
  if (!t.hasLink) return
  t.pick("Play by link", { way: "up" })
  t.back()
}

/** From a game's menu that has a paused game. */
function startMatch(t: Tourist, row: string): void {
  t.pick(row, { as: "ask before a new game" })
  t.pick("Yes", { ...START, as: row })
}

function playMancala(t: Tourist): void {
  browse(t, false)
  adjust(t, "Level: ", "up")
  callNobody(t)
  t.pick("Continue", { ...START, way: "up" })
  t.press("sow an empty pit", "up")
  t.press("pick a pit", "right")
  t.press("sow", "up", { hurries: true })
  t.press("hurry", "right")
  t.waitFor("REMATCH>")
  t.press("rematch", "right", START)
  t.pause("up", "down")
  t.press("play on", "left")
  t.pause("left", "right")
  t.pick("Quit", { way: "up" })
  startMatch(t, "Vs computer")
  t.press("pick a pit", "left")
  t.press("sow", "up")
  t.waitFor("THINKING", 100)
  t.pause("left", "right")
  quit(t)
}

function playPairs(t: Tourist): void {
  const turn = (...moves: Button[]): void => {
    for (const move of moves) t.press("pick a card", move)
    t.press("turn a card", "up")
  }
  browse(t)
  callNobody(t)
  t.pick("Continue", { ...START, way: "up" })
  turn()
  for (let card = 1; card < 4; card++) turn("right")
  t.waitFor("REMATCH>")
  t.press("rematch", "right", START)
  t.pause("left", "right")
  t.press("play on", "left")
  t.pause("up", "down")
  t.pick("Quit", { way: "up" })
  startMatch(t, "Vs computer")
  turn("down")
  turn("left")
  t.waitFor("WAIT", 100)
  t.pause("left", "right")
  t.pick("Quit", { way: "up" })
  startMatch(t, "New game")
  for (let card = 0; card < 3; card++) turn("right")
  t.pause("left", "right")
  t.pick("Quit", { way: "up" })
  t.pick("Alone: ")
  startMatch(t, "New game")
  for (let card = 0; card < 3; card++) turn("right")
  t.pause("left", "right")
  quit(t)
}

function readStory(t: Tourist, mostPresses: number): void {
  const pause = (): void => t.press("pause", "left", { shows: "Paused" })
  browse(t, false)
  t.pick("New game", { ...START, way: "up" })
  let [choices, pagesOn, mostPagesOn] = [0, 0, 1]
  for (let presses = 0; presses < mostPresses && !t.sees("END>", "tiny"); presses++) {
    if (t.sees("PICK>", "tiny")) {
      // Every other choice follows a move at once, before the story has worked ahead.
      const hurries = choices++ % 2 === 1
      if (presses & 1 || hurries) t.press("move", "down", { mayBeIdle: true, hurries })
      t.press(hurries ? "choose in a hurry" : "choose", "right", { isLong: true })
      pagesOn = 0
    } else {
      t.press("turn a page", "right")
      pagesOn++
    }
    if (pagesOn > mostPagesOn) {
      mostPagesOn = pagesOn
      pause()
      t.pick("Quit", { way: "up" })
      t.pick("Continue", { ...START, as: "Continue, some pages on" })
    }
    if (presses !== 5) continue
    t.press("turn back", "up", { mayBeIdle: true })
    pause()
    t.press("play on", "left")
    pause()
    t.pick("Quit", { way: "up" })
    t.pick("Continue", START)
  }
  if (t.sees("END>", "tiny")) {
    t.press("end", "right")
    t.waitFor("<MENU")
    t.back()
    t.back()
  } else {
    pause()
    quit(t)
  }
}

function playDuel(t: Tourist): void {
  browse(t, false)
  for (let times = 0; times < 2; times++) t.pick("Mode: ", { way: "up" })
  callNobody(t)
  t.pick("Vs computer", { ...START, way: "up" })
  t.pause("left", "right")
  t.press("play on", "left")
  t.tap("up")
  t.waitFor("REMATCH>")
  t.back()
  t.back()
}

function spell(t: Tourist): void {
  for (const button of ["right", "down", "right", "right", "left", "up", "up"] as const) {
    t.press("spell", button)
  }
  t.press("finish spelling", "right")
}

function visitMemories(t: Tourist): void {
  t.pick("Memories")
  t.press("move", "up")
  t.press("open a note", "right")
  while (t.sees("MORE>", "tiny")) t.press("turn a page", "right")
  t.press("options", "right")
  t.pick("Send")
  t.back()
  t.read()
  t.pick("Delete")
  t.pick("Yes", { as: "delete" })
  t.waitFor("SELECT>", 200)
  t.pick("Write a note")
  spell(t)
  t.pick("Edit the text", { way: "up" })
  t.press("finish spelling", "right")
  t.pick("Add a tune")
  for (const button of ["right", "up", "right", "down", "down", "down", "down"] as const) {
    t.press("compose", button)
  }
  t.press("finish composing", "right")
  t.pick("Save")
  t.waitFor("SELECT>", 200)
  t.back()
}

function visitSettings(t: Tourist): void {
  const toggleTwice = (item: string): void => [1, 2].forEach(() => t.pick(item))
  t.pick("Settings")
  toggleTwice("Sound: ")
  t.pick("Contrast")
  t.press("Contrast", "up")
  t.press("keep a value", "right")
  toggleTwice("Backlight: ")
  t.pick("Break: ")
  t.press("move", "down")
  t.press("keep a value", "right")
  toggleTwice("Ask code: ")
  t.pick("Memory")
  t.waitFor(" B free", 200)
  t.press("open a game's records", "right")
  t.waitFor("SELECT>", 200)
  t.press("ask before deleting", "right")
  t.back()
  t.back()
  t.pick("Self-test")
  t.press("try a button", "up")
  t.pause("left", "right", "SELECT>")
  t.back()
}

function visitFrontDoor(t: Tourist): void {
  const enterPasscode = (): void => {
    t.pick("Passcode: ")
    for (const button of ROUND) t.press("enter a passcode", button)
  }
  t.back()
  for (const text of ["About", "Help"]) {
    t.pick(text)
    t.read()
  }
  t.pick("Logo")
  t.press("back", "left", { shows: "<LOG OUT" })
  t.press("log out", "left")

  t.pick("Name: ")
  t.pick(OWNER, { as: "pick a name" })
  enterPasscode()
  t.pick("Login", { as: "refuse a passcode" })
  t.read()
  t.pick("Name: ", { way: "up" })
  t.pick("New name")
  spell(t)
  enterPasscode()
  t.pick("Login")
  t.press("add a player", "right")
  t.waitFor("<LOG OUT", 200)
  t.press("log out", "left")

  t.pick("Name: ")
  t.pick("Delete a player", { way: "up" })
  t.press("ask before deleting", "right")
  t.press("ask again", "right")
  t.pick("Yes", { as: "delete" })
  t.waitFor("<EXIT", 200)
  t.pick("Exit")
  t.tap("right")
  t.rig.run(1000)
  t.wake("<EXIT")
  t.pick("Play as guest")
  t.pick("Proceed")
}
