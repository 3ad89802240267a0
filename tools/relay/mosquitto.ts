// Runs Mosquitto with the configuration beside this file, for the tests and the benchmark.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { chmodSync, copyFileSync, existsSync, mkdtempSync, writeFileSync } from "node:fs"
import { createServer } from "node:net"
import { tmpdir } from "node:os"
import { delimiter, join } from "node:path"
import { readText, remove } from "../files"
import { listen, LOOPBACK } from "../listen"
import { PACKAGE_ROOT } from "../paths"

const FOLDER = join(PACKAGE_ROOT, "tools/relay")
const ACCESS = "mosquitto-access.json"

export interface BrokerProcess {
  url: string
  pid?: number
  close(): Promise<void>
}

/** Debian puts it in /usr/sbin, which is only on root's PATH. */
export function findMosquitto(): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"]
  return folders.map((folder) => join(folder, "mosquitto")).find(existsSync)
}

/** Only the ports differ from the shipped configuration. With none given, pages get any free one. */
export async function startMosquitto(program: string, port?: number): Promise<BrokerProcess> {
  const free = await Promise.all([freePort(), freePort()])
  port ??= free[0]
  const ports = [free.find((other) => other !== port), port]
  const folder = mkdtempSync(join(tmpdir(), "brick-mosquitto-"))
  // Started by root, it becomes another user.
  chmodSync(folder, 0o755)
  const settings = readText(join(FOLDER, "mosquitto.conf"))
  writeFileSync(
    join(folder, "mosquitto.conf"),
    settings.replace(/(?<=^listener )\d+/gm, () => String(ports.shift())),
  )
  copyFileSync(join(FOLDER, ACCESS), join(folder, ACCESS))

  const child = spawn(program, ["-c", "mosquitto.conf"], { cwd: folder })
  const exited = once(child, "close").finally(() => remove(folder))
  await new Promise<void>((resolve, reject) => {
    let log = ""
    child.stderr.on("data", (text) => (log += text).includes(" running") && resolve())
    exited.then(() => reject(new Error(`Mosquitto stopped:\n${log}`)), reject)
  })
  return {
    url: `ws://${LOOPBACK}:${port}/`,
    pid: child.pid,
    close: async () => void (child.kill(), await exited),
  }
}

async function freePort(): Promise<number> {
  const server = createServer()
  const port = await listen(server, 0, LOOPBACK)
  await once(server.close(), "close")
  return port
}
