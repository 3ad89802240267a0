import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { readMazes } from "../../../tools/released/mazes"
import { readSprites } from "../../../tools/assets/sprites"
import { scratchFolder } from "../../support/brick"

function fileOf(content) {
  const file = join(scratchFolder(), "art.txt")
  writeFileSync(file, content)
  return file
}

test.each([
  "= dot\n#. ..\n.# ##\n",
  "\ufeff// a comment\r\n=\tdot\r\n  #.\t..  \r\n\r\n  .#\t##",
  "= dot\n#.\n.#\n= dot\n..\n##\n",
  Buffer.from("\ufeff= dot\n#. ..\n.# ##\n", "utf16le"),
])("two frames are packed column by column (%#)", (content) => {
  expect([...readSprites([fileOf(content)]).get("dot")]).toEqual([2, 2, 1, 2, 2, 2])
})

test.each([
  ["##\n", /art.txt:1: .*"= name"/],
  ["= a\n##\n#\n", /art.txt:3: the row is 1 wide. Make it 2/],
  ["= a\n##\n## ##\n", /art.txt:3: the row is 2,2 wide/],
  ["= a\n#x\n", /art.txt:2: "x" is no pixel/],
  ["= a\n= b\n#", /art.txt:1: nothing is drawn/],
  ["= a`;b\n#", /needs a name/],
  ["= a\n# ##", /frames of 1×1 and 2×1/],
  [`= a\n${"#".repeat(85)}`, /larger than the screen/],
])("%j is refused", (content, message) => {
  expect(() => readSprites([fileOf(content)])).toThrow(message)
})

test("a maze must fit the field and leave the snake room to start", () => {
  expect(() => readMazes(fileOf("= Small\n##"))).toThrow(/20 cells wide/)
  expect(() => readMazes(fileOf(`= Solid\n${`${"#".repeat(20)}\n`.repeat(9)}`))).toThrow(
    /Leave them free/,
  )
})
