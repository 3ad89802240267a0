import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { loadBoards } from "../../tools/boards/load"
import { partsOf, wiringDiagram, wiringNotes } from "../../tools/boards/wiring"
import { PACKAGE_ROOT } from "../../tools/paths"

const PAGE = join(PACKAGE_ROOT, "docs/hardware.md")
const WRITTEN = /(?<=<!-- Written from boards\/.*-->\n)[^]*(?=<!-- End of what)/

const sectionOf = (board) => `
## ${board.id}

${board.title}. Parts:

${partsOf(board)
  .map((part) => `- ${part}`)
  .join("\n")}

\`\`\`text
${wiringDiagram(board)}
\`\`\`

${wiringNotes(board).join("\n")}
`

test("the page's wiring is that of boards/ (refresh it by running this with --update)", async () => {
  const page = readFileSync(PAGE, "utf8")
  expect(page).toMatch(WRITTEN)
  // The Picos come first, as the easier to start with.
  const boards = (await loadBoards()).sort(
    (a, b) => +(b.module === "pico") - +(a.module === "pico"),
  )
  await expect(
    page.replace(WRITTEN, () => `${boards.map(sectionOf).join("")}\n`),
  ).toMatchFileSnapshot(PAGE)
})
