import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { writeWhole } from "../../tools/files"
import { loadProject } from "../../tools/project"

/** Turns. Left and Right choose 1 to 3 sticks, Up takes them one by one, and the last one wins. */
const NIM = `
  import { breathe, clearScreen, drawText, Game, Key, NEVER, Outcome, playing, Rival, think, Wait } from "pocket-brick"
  import { STICKS } from "./rules"
  let left: number, chosen: number, taking: number
  function load(state: number[]): Wait {
    left = state[0]; chosen = state[1]; taking = state[2]; playing.turn = state[3]
    return taking || isComputers() ? 100 : NEVER
  }
  function isComputers(): boolean { return playing.rival === Rival.Computer && playing.turn === 1 }
  async function ponder(): Promise<number> {
    for (let ms = 0; ms < 3000; ms += 1) await breathe()
    if (playing.options[0]) throw new Error("no idea")
    return left % 4 || 1
  }
  function press(key: Key): Wait {
    if (taking || isComputers()) return
    if (key === Key.Right) chosen = Math.min(3, chosen + 1)
    if (key === Key.Left) chosen = Math.max(1, chosen - 1)
    if (key === Key.Down) playing.turn = 1 - playing.turn
    if (key === Key.Up) taking = chosen
    return taking || isComputers() ? 100 : NEVER
  }
  function tick(): Wait {
    if (!taking) { taking = think(ponder) ?? 0; return 100 }
    left -= 1; taking -= 1
    if (!left) playing.outcome = Outcome.FirstWon + playing.turn
    else if (!taking) { playing.turn = 1 - playing.turn; chosen = 1 }
    return taking || isComputers() ? 100 : NEVER
  }
  export const game: Game = {
    id: "nim", title: "Nim", icon: hex\`010101\`, help: "", unscored: true,
    rivals: [Rival.Computer, Rival.Person, Rival.Link],
    options: [{ name: "Mood", values: ["Calm", "Odd"] }],
    start: (): Wait => load([STICKS, 1, 0, playing.round & 1]),
    save: (): number[] => [left, chosen, taking, playing.turn],
    draw: (): void => { clearScreen(); drawText(left + " left", 0, 0); drawText("Take " + chosen, 0, 10) },
    load, press, tick,
  }`

/** Real time. Each player pulls while they hold Up, for ten seconds. Down makes the two differ. */
const TUG = `
  import { Buttons, clearScreen, Game, isHeld, Key, Outcome, playing, Rival, screen } from "pocket-brick"
  let state: number[]
  function tick(held: number, secondHeld: number): void {
    state[0] = state[0] + 1
    state[1] = state[1] + +isHeld(held, Key.Up)
    state[2] = state[2] + +isHeld(secondHeld, Key.Up)
    if (isHeld(held, Key.Down)) state[3] = playing.side
    if (state[0] < 300) return
    playing.outcome = state[1] === state[2] ? Outcome.Draw : Outcome.FirstWon + +(state[2] > state[1])
  }
  export const game: Game = {
    id: "tug", title: "Tug", icon: hex\`010101\`, help: "", unscored: true,
    rivals: [Rival.Link], buttons: Buttons.Hold, frameRate: FRAME_RATE,
    start: (): void => { state = [0, 0, 0, 0] },
    load: (saved: number[]): void => { state = saved.slice() },
    save: (): number[] => state.slice(),
    draw: (): void => { clearScreen(); screen.fillRect(state[0] % 84, 20, 2, 2 + (state[1] >> 4), 1) },
    tick,
  }`

/** Builds a project with a game of turns, one in real time, and what the link brings. */
export async function withGamesForTwo(build, { sticks = 9, frameRate = 30, ...settings } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "brick-two-"))
  const files = {
    "devicescript.json": JSON.stringify({ games: ["./nim", "./tug"], ...settings }),
    "nim/game.ts": NIM,
    "nim/rules.ts": `export const STICKS = ${sticks}`,
    "tug/game.ts": TUG.replace("FRAME_RATE", String(frameRate)),
  }
  try {
    for (const [path, text] of Object.entries(files)) writeWhole(join(folder, path), text)
    return await build(loadProject(folder))
  } finally {
    rmSync(folder, { recursive: true })
  }
}
