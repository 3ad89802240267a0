import { spawnSync } from "node:child_process"
import fs, {
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { syncBuiltinESMExports } from "node:module"
import { join } from "node:path"
import { expect, onTestFinished, test, vi } from "vitest"
import { listFiles, readText, remove, writeWhole } from "../../tools/files"
import { PACKAGE_ROOT } from "../../tools/paths"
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

test.each(["£5", "Zoë’s", "BM is no picture, é", `${"a ".repeat(200_000)}é`])(
  "a text that a guess could mistake is read right in UTF-8 and in Windows-1252 (%#)",
  (text) => {
    const file = join(scratchFolder(), "text")
    for (const bytes of [Buffer.from(text), Buffer.from(text.replace("’", "\x92"), "latin1")]) {
      writeFileSync(file, bytes)
      expect(readText(file) === text).toBe(true)
    }
  },
)

test.skipIf(process.platform === "win32")(
  "a write that only partly fits keeps the old file",
  () => {
    const folder = scratchFolder()
    writeFileSync(join(folder, "saves"), "old")
    const write = `import { writeWhole } from "./tools/files.ts"
    writeWhole(process.argv[1], new Uint8Array(2 ** 22))`
    const node = [process.execPath, "--import", "tsx", "--input-type=module", "-e", write]
    const limited = ["-c", 'ulimit -f 2048; exec "$@"', "sh", ...node, join(folder, "saves")]
    expect(spawnSync("sh", limited, { cwd: PACKAGE_ROOT, encoding: "utf8" }).stderr).toContain(
      "EFBIG",
    )
    expect([readdirSync(folder), readText(join(folder, "saves"))]).toEqual([["saves"], "old"])
  },
)

test("a folder that exists is not made again, which Windows refuses for a drive's root", () => {
  const file = join(scratchFolder(), "brick.uf2")
  const mkdir = vi.spyOn(fs, "mkdirSync")
  syncBuiltinESMExports()
  onTestFinished(() => (mkdir.mockRestore(), syncBuiltinESMExports()))
  writeWhole(file, "")
  expect(mkdir).not.toHaveBeenCalled()
  writeWhole(join(`${file} folder`, "file"), "")
  expect(mkdir).toHaveBeenCalledOnce()
})

test("removing takes a whole folder, but not what a link in it leads to", () => {
  const [folder, elsewhere] = [join(scratchFolder(), "Zoë [1]"), scratchFolder()]
  writeWhole(join(folder, "日本/file"), "")
  writeWhole(join(elsewhere, "kept"), "")
  symlinkSync(elsewhere, join(folder, "link"), "junction")
  remove(folder)
  remove(folder)
  expect([existsSync(folder), readdirSync(elsewhere)]).toEqual([false, ["kept"]])
})

test("a listing has every depth and either case, and nothing hidden or installed", () => {
  const folder = join(scratchFolder(), "art [1] (old)")
  const left = [".a.txt", ".git/a.txt", "b/node_modules/a.txt", "a.png"]
  for (const path of ["b/c.TXT", "a.txt", "d.txt/e.txt", ...left])
    writeWhole(join(folder, path), "")
  expect(listFiles(folder, ".txt")).toEqual(["a.txt", "b/c.TXT", "d.txt/e.txt"])
})

test("nothing calls rmSync, which some versions of Node get wrong on Windows", () => {
  const sources = ["bin", "lib", "sim", "site", "tools"].flatMap((folder) =>
    listFiles(join(PACKAGE_ROOT, folder), "s").map((file) => join(PACKAGE_ROOT, folder, file)),
  )
  expect(sources.length).toBeGreaterThan(100)
  expect(sources.filter((file) => /\brmSync\(/.test(readText(file)))).toEqual([])
})
