import { execFile } from "node:child_process"
import { once } from "node:events"
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync } from "node:fs"
import { join } from "node:path"
import { promisify } from "node:util"
import { expect, it, vi } from "vitest"
import { Command } from "commander"
import { jsonRecord } from "../../lib/saves/records"
import { register } from "../../tools/commands/run"
import { loadSaves, SavesFile } from "../../tools/run/saves"
import { scratchFolder } from "../support/brick"

/** `brick run` in this process. It reads its saves at once, and plays when the program is built. */
async function run(file: string, game: string, keys: string) {
  vi.spyOn(console, "log").mockImplementation(() => {})
  const command = new Command()
  register(command)
  await command.parseAsync(["run", "--saves", file, "--open", game, "--keys", keys], {
    from: "user",
  })
}

it("keeps the games of two runs that start from one file", async () => {
  const file = join(scratchFolder(), "saves.json")
  await Promise.all(["2048", "snake"].map((game) => run(file, game, "up pause wait:300")))
  expect([...loadSaves(file).keys()]).toEqual(expect.arrayContaining(["42048", "4snake"]))
})

it("keeps a copy, and says so, when two runs pause the same game", async () => {
  const folder = scratchFolder()
  const warnings = vi.spyOn(console, "error").mockImplementation(() => {})
  const file = join(folder, "saves.json")
  await Promise.all(["up", "left"].map((key) => run(file, "2048", `${key} pause wait:300`)))
  expect(readdirSync(folder)).toEqual(["saves.copy-1.json", "saves.json"])
  expect(warnings).toHaveBeenCalledWith(expect.stringContaining("saves.copy-1.json"))
  const [copy, kept] = readdirSync(folder).map((name) => loadSaves(join(folder, name)).get("42048"))
  expect([copy?.length > 0, String(copy) === String(kept)]).toEqual([true, false])
})

it("reads a read-only file, refuses to write it, and keeps a writable file's mode", async () => {
  const file = join(scratchFolder(), "saves.json")
  await run(file, "2048", "up pause wait:300")
  chmodSync(file, 0o444)
  const before = readFileSync(file, "utf8")
  await run(file, "snake", "up")
  await expect(run(file, "snake", "up pause wait:300")).rejects.toThrow("is read-only")
  expect(readFileSync(file, "utf8")).toBe(before)

  chmodSync(file, 0o600)
  await run(file, "snake", "up pause wait:300")
  expect(statSync(file).mode & 0o777).toBe(0o600)
})

it("waits while another process holds the file, but not for one that was killed", async () => {
  const file = join(scratchFolder(), "saves.json")
  const place = new SavesFile(file, expect.unreachable)
  const add = (key) => place.update((saves) => saves.set(key, jsonRecord(key, [])))
  add("first")

  const script = `const [, file] = process.argv
    fs.mkdirSync(file + ".lock")
    const text = fs.readFileSync(file, "utf8")
    console.log("locked")
    setTimeout(() => {
      fs.writeFileSync(file, text.replace("first", "other"))
      fs.rmdirSync(file + ".lock")
    }, 300)`
  const other = promisify(execFile)(process.execPath, ["-e", script, file])
  await once(other.child.stdout, "data")
  add("second")
  await other
  mkdirSync(`${file}.lock`)
  utimesSync(`${file}.lock`, 0, 0)
  add("third")
  expect([...loadSaves(file).keys()]).toEqual(["other", "second", "third"])
})
