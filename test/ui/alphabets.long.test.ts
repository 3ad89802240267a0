import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { columnsOf, readGlyphs } from "../../tools/assets/glyphs"
import { fontsFor } from "../../tools/build/letters"
import { buildSimulator } from "../../tools/build/program"
import { projectWarnings } from "../../tools/build/warnings"
import { loadProject } from "../../tools/project"
import { drawOnVm } from "../support/drawing"
import { folderWith } from "../support/folder"
import { atHome } from "../support/handheld"
import { opsRun } from "../../sim/vm/meters"

const EVERY = [...readGlyphs("text").keys()].join("")
const ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, at) => 32 + at))
const band = ({ bytes }, row) => Array.from({ length: 84 }, (_, x) => bytes[x * 6 + row])
const padded = (columns) => [...columns, ...Array(84).fill(0)].slice(0, 84)

test("the tiny font has a shape of its own for all of ASCII, and something for every other letter", () => {
  const tiny = (character) => String(columnsOf(character, "tiny"))
  expect(new Set([...ASCII].map(tiny)).size).toBe(95)
  expect([...EVERY].filter((character) => tiny(character) === tiny("?"))).toEqual(["?"])
})

test("only the letters of strings are built in", () => {
  const size = (code) => fontsFor([["games/a/game.ts", code]])?.length
  expect(size(`// Привет\nconsole.log("✓"); const имя = "ok"`)).toBeUndefined()
  expect(size(`"\\u0434\\u{430}"`)).toBe(size("`да`"))
  expect(size(`"да"`)).toBeLessThan(size(`"абвгдежз"`))
})

test("the VM draws every letter in every font, and wraps them", async () => {
  const pieces = EVERY.match(/.{1,10}/gu)
  const prose = "Съешь же ещё — этих «мягких» Ξεσκεπάζω\nπροκαταρκτικότατος…€ψ"
  const results = await drawOnVm(`
    import { BOLD_FONT, drawLine, drawText, TEXT_FONT, textBytes, TINY_FONT } from "pocket-brick"
    async function inEachFont(text: string) {
      screen.fill(0)
      drawText(text, 0, 0, TEXT_FONT)
      drawText(text, 0, 8, BOLD_FONT)
      drawText(text, 0, 16, TINY_FONT)
      await after()
    }
    for (const piece of ${JSON.stringify(pieces)}) await inEachFont(piece)
    await inEachFont("${"йé".normalize("NFD")}\u00a0\u00ad☃🙂ա" + String.fromCharCode(0x460) + "!")
    screen.fill(0)
    const prose = textBytes(${JSON.stringify(prose)})
    for (let y = 0, at = 0; at < prose.length; y += 8) at = drawLine(prose, at, 0, y, 70)
    await after()`)
  for (const [at, piece] of [...pieces, "йé ????!"].entries()) {
    for (const [row, font] of ["text", "bold", "tiny"].entries()) {
      expect(band(results[at].frame, row), piece).toEqual(padded(columnsOf(piece, font)))
    }
  }
  const lines = ["Съешь же ещё", "— этих", "«мягких»", "Ξεσκεπάζω", "προκαταρκτικό", "τατος…€ψ"]
  expect(lines.map((_, row) => band(results.at(-1).frame, row))).toEqual(
    lines.map((line) => padded(columnsOf(line, "text"))),
  )
})

test("a game and two stories in three alphabets share a handheld", async () => {
  const root = folderWith(
    { games: ["./games/ru"], stories: ["russian.ink", "greek.ink"], link: false },
    {
      "russian.ink": readFileSync(join(import.meta.dirname, "../fixtures/as-saved/russian.ink")),
      "greek.ink": "# title: Η σπηλιά\nΚαλημέρα, “κόσμε”.\n* Άνοιξε\n- Τέλος.\n-> END",
      "games/ru/all.table.txt": "= Уровень\n1",
      "games/ru/icon.txt": "= icon\n#",
      "games/ru/game.ts": `import { Game } from "pocket-brick"
        import { ICON, УРОВЕНЬ_TABLE } from "./assets"
        const unseen = "竜"
        export const game: Game = {
          id: "ru", title: "${"Ёжик".normalize("NFD")}", icon: ICON,
          help: "${"Тут растёт густой кустарник и ".repeat(9)}",
          options: [{ name: "Трудность игры", values: ["Très très facile", "Πολύ πολύ εύκολο", "Очень трудно тут", "Просто кошмар тут"] }],
          start: () => {}, load: () => {}, draw: () => {}, save: () => [УРОВЕНЬ_TABLE[0]],
        }`,
    },
  )
  const project = loadProject(root)
  expect(projectWarnings(project)).toEqual([
    expect.stringContaining('game.ts:3: the fonts have no "竜" (U+7ADC)'),
  ])
  const program = await buildSimulator(project)

  const handheld = atHome({ program })
  let [last, longest] = [opsRun(handheld.vm), 0]
  handheld.on("yielded", () => {
    longest = Math.max(longest, opsRun(handheld.vm) - last)
    last = opsRun(handheld.vm)
  })
  expect(handheld.pick("Ёжик").pick("Help").shows("густой")).toBe(true)
  expect(handheld.keys("right right left").pick("Трудность игры").shows("εύκολο")).toBe(true)
  expect(longest).toBeLessThanOrEqual(4000)

  const russian = atHome({ program }).pick("Путник").pick("New game").keys("wait:500")
  expect([russian.shows("Привет, путник."), russian.shows("Открыть дверь")]).toEqual([true, true])
  const greek = atHome({ program }).pick("Η σπηλιά").pick("New game").keys("wait:500")
  expect([greek.shows("“κόσμε”."), greek.shows("Άνοιξε")]).toEqual([true, true])
})
