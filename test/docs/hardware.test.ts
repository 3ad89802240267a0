import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { format } from "prettier"
import { expect, test } from "vitest"
import { loadBoards } from "../../tools/boards/load"
import { wiringPicture } from "../../tools/boards/picture"
import { partsOf } from "../../tools/boards/wiring"
import { PACKAGE_ROOT } from "../../tools/paths"

// To refresh the page and its pictures, run this with --update.

const PAGE = join(PACKAGE_ROOT, "docs/hardware.md")
const PICTURES = join(PACKAGE_ROOT, "docs/boards")
const WRITTEN = /(?<=<!-- Written from boards\/.*-->\n)[^]*(?=<!-- End of what)/

// The RP2040 boards come first, as the easier to start with.
const boards = (await loadBoards()).sort(
  (a, b) => +a.id.startsWith("esp") - +b.id.startsWith("esp"),
)

const rowOf = (board) => {
  const picture = `<img src="boards/${board.id}.svg" width="140" alt="Wiring of ${board.id}">`
  const parts = partsOf(board).join("; ")
  return `| \`${board.id}\` | **${board.title}.** ${parts} | [${picture}](boards/${board.id}.svg) |`
}

test("the page's table is that of boards/", async () => {
  const page = readFileSync(PAGE, "utf8")
  expect(page).toMatch(WRITTEN)
  const table = ["| Board | Parts | Wiring |", "|-|-|-|", ...boards.map(rowOf)].join("\n")
  const written = await format(table, { parser: "markdown" })
  await expect(page.replace(WRITTEN, () => `\n${written}\n`)).toMatchFileSnapshot(PAGE)
})

test("the pictures are those of boards/, and there are no others", async () => {
  for (const board of boards) {
    await expect(wiringPicture(board)).toMatchFileSnapshot(join(PICTURES, `${board.id}.svg`))
  }
  const ids = boards.map(({ id }) => `${id}.svg`)
  expect(readdirSync(PICTURES).filter((file) => !ids.includes(file))).toEqual([])
})
