import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, onTestFinished, test, vi } from "vitest"
import { runEsptool } from "../../../tools/flash/esptool"
import { scratchFolder } from "../../support/brick"

/** Flashes with a stand-in that fails with these words, unless it is given the option `cure`. */
function flashFailing(stream: "stdout" | "stderr", words: string, cure?: string) {
  const script = join(scratchFolder(), "esptool.cjs")
  writeFileSync(
    script,
    `const args = process.argv.slice(2)
    require("fs").appendFileSync(__filename + ".log", args.slice(0, -1).join(" ") + "\\n")
    if (!args.includes(${JSON.stringify(cure)})) {
      process.${stream}.write(${JSON.stringify(words)})
      process.exitCode = 2
    }`,
  )
  const stderr = vi.spyOn(process.stderr, "write").mockReturnValue(true)
  vi.spyOn(process.stdout, "write").mockReturnValue(true)
  vi.spyOn(console, "log").mockReturnValue()
  onTestFinished(() => void vi.restoreAllMocks())
  const tool = { command: [process.execPath, script], writeFlash: "write_flash" }
  const done = runEsptool(tool, "esp32c3", [{ address: 0, bytes: Uint8Array.of(1) }])
  return { done, stderr, runs: () => readFileSync(`${script}.log`, "utf8").trim().split("\n") }
}

test("an esptool that lacks its stub is run again without one, and its traceback is not shown", async () => {
  const traceback =
    "Traceback (most recent call last):\nFileNotFoundError: [Errno 2] No such file or directory: " +
    "'/usr/lib/python3/dist-packages/esptool/targets/stub_flasher/stub_flasher_32.json'\n"
  const { done, runs, stderr } = flashFailing("stderr", traceback, "--no-stub")
  await done
  expect(runs()).toEqual([
    "--chip esp32c3 write_flash 0x0",
    "--chip esp32c3 --no-stub write_flash --compress 0x0",
  ])
  expect(stderr).not.toHaveBeenCalled()
})

test.each([
  [
    "stdout",
    "A fatal error occurred: 0x0.bin requires chip revision in range [v0.3 - v0.99] (this chip is revision v1.1). Use --force to flash anyway.",
    /is revision 1\.1, .* up to revision 0\.99\. .* Do not force it/,
  ],
  [
    "stderr",
    "'0x0.bin' requires chip revision in range [v0.3 - v0.99] (this chip is revision v0.2).",
    /not for this revision of the ESP32-C3/,
  ],
  [
    "stderr",
    "This chip is ESP32-S3, not ESP32-C3. Wrong chip argument?",
    /is an ESP32-S3.*--board/,
  ],
  ["stdout", "the port is busy or doesn't exist.\n([Errno 13] Permission denied)", /dialout/],
  [
    "stdout",
    "the port is busy or doesn't exist.\n([Errno 16] Device or resource busy)",
    /Close the/,
  ],
] as const)("a failure that no cable would cure is named: %s %s", async (stream, words, advice) => {
  const { done, runs } = flashFailing(stream, words)
  await expect(done).rejects.toThrow(advice)
  expect(runs()).toHaveLength(1)
})

test("any other complaint is passed on", async () => {
  const { done, stderr } = flashFailing("stderr", "No serial data received.")
  await expect(done).rejects.toThrow(/data cable/)
  expect(stderr).toHaveBeenCalledWith("No serial data received.")
})
