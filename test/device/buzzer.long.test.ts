import { expect, test } from "vitest"
import { boardOnVm } from "../../tools/boards/build"
import { loadBoard } from "../../tools/boards/load"
import { loadProject } from "../../tools/project"
import { folderWith } from "../support/folder"

const GAME = `import { Game, NEVER, playTune } from "pocket-brick"
import { LOW_TUNE } from "./assets"
const idle = (): number => NEVER
export const game: Game = {
  id: "low", title: "Low", icon: hex\`010100\`, help: "", load: idle, press: (): void => {}, tick: idle,
  start: (): number => { playTune(LOW_TUNE); return NEVER },
  save: (): number[] => [], draw: (): void => {},
}`

test.each([
  ["esp32-5110", [110, 110, 147, 78, 440]],
  ["esp32c3-oled", [27, 55, 73, 78, 440]],
])("%s plays A0, A1, D2, D#2 and A4 at %j Hz", async (id, expected) => {
  const files = { "low/game.ts": GAME, "low/low.rtttl": "low:d=16,b=120:a0,a1,d2,d#2,a4" }
  const project = loadProject(folderWith({ games: ["./low"], link: false, start: "low" }, files))
  const handheld = await boardOnVm(project, await loadBoard(id))
  const pitches = []
  handheld.on("tone", ({ hertz }) => pitches.push(Math.round(hertz))).run(6000)
  expect(pitches.slice(-expected.length)).toEqual(expected)
})
