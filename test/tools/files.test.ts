import { lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { readText, writeWhole } from "../../tools/files"
import { scratchFolder } from "../support/brick"

test.each([
  Buffer.from("“Café”\n"),
  Buffer.from("\ufeff“Cafe\u0301”\r\n"),
  Buffer.from("\ufeff“Café”\r", "utf16le"),
  Buffer.from("\ufeff“Café”\n", "utf16le").swap16(),
  Buffer.from("93436166e9940d0a", "hex"),
])("text is read however it was saved (%#)", (bytes) => {
  const file = join(scratchFolder(), "text")
  writeFileSync(file, bytes)
  expect(readText(file)).toBe("“Café”\n")
})

test("a write goes through a link, and leaves no draft behind even when it fails", () => {
  const folder = scratchFolder()
  const [real, link] = [join(folder, "real"), join(folder, "link")]
  writeFileSync(real, "old")
  symlinkSync(real, link)
  writeWhole(link, "new")
  expect([readFileSync(real, "utf8"), lstatSync(link).isSymbolicLink()]).toEqual(["new", true])
  expect(() => writeWhole(folder, "")).toThrow(/is a folder/)
  expect(() => writeWhole(join(real, "below"), "")).toThrow(/a file where a folder should be/)
  expect(readdirSync(folder).sort()).toEqual(["link", "real"])
})
