import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { delimiter, dirname, join } from "node:path"
import { pathToFileURL } from "node:url"
import { chromium, type Page } from "playwright-core"
import { onTestFinished } from "vitest"
import { writeWhole } from "../../tools/files"
import { Tab } from "./browser"
import { eventually, onPath } from "./programs"

export const CODE_SERVER = process.env.BRICK_CODE_SERVER || onPath("code-server")
export const CHROMIUM =
  process.env.BRICK_CHROMIUM || onPath("chromium", "chromium-browser", "google-chrome", "chrome")

/** Starts VS Code's server on loopback, with no extension and nothing of the user's own. */
async function startCodeServer() {
  // Its start script splits arguments at spaces.
  const home = mkdtempSync(join(tmpdir(), "brick-code-"))
  const settings = {
    "workbench.startupEditor": "none",
    "remote.autoForwardPorts": false,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "typescript.disableAutomaticTypeAcquisition": true,
    // The server may bring a Node of its own. Tasks get the one that runs this test.
    "terminal.integrated.env.linux": { PATH: process.env.PATH },
  }
  writeWhole(join(home, "User/settings.json"), JSON.stringify(settings))
  const args = `--auth none --bind-addr 127.0.0.1:0 --disable-telemetry --disable-update-check
    --disable-workspace-trust --config ${home}/config.yaml --user-data-dir ${home}
    --extensions-dir ${home}/extensions`.split(/\s+/)
  const PATH = [dirname(CODE_SERVER), process.env.PATH].join(delimiter)
  const server = spawn(CODE_SERVER, args, {
    env: { ...process.env, PATH, EXTENSIONS_GALLERY: "{}", XDG_DATA_HOME: home },
    detached: true,
  })
  const exited = once(server, "exit")
  onTestFinished(async () => {
    process.kill(-server.pid, "SIGKILL")
    await exited
    rmSync(home, { recursive: true, force: true, maxRetries: 5 })
  })
  let output = ""
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (output += text))
  await eventually(() => output).toMatch(/listening on http:\S+\s/)
  return /listening on (http:\S+)/.exec(output)[1]
}

/** Real VS Code, as a person sees and works it. */
export class VsCode {
  constructor(readonly page: Page) {}

  static async open(folder: string, file: string, line: number) {
    const url = new URL(await startCodeServer())
    const browser = await chromium.launch({ executablePath: CHROMIUM })
    onTestFinished(() => browser.close())
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } })
    page.setDefaultTimeout(200_000)
    const remote = `vscode-remote://${url.host}${pathToFileURL(file).pathname}:${line}:1`
    const payload = JSON.stringify([
      ["gotoLineMode", "true"],
      ["openFile", remote],
    ])
    await page.goto(`${url}?${new URLSearchParams({ folder, payload })}`.replaceAll("+", "%20"))
    const code = new VsCode(page)
    await code.shows(".statusbar", new RegExp(`TypeScript.*Ln ${line}, Col 1`))
    return code
  }

  async textOf(selector: string) {
    return (await this.page.locator(selector).allInnerTexts()).join(" ").replace(/\s+/g, " ")
  }

  shows(selector: string, text: string | RegExp) {
    return eventually(() => this.textOf(selector)).toMatch(text)
  }

  /** The page in the editor's tab. */
  async handheld(address: string) {
    const frame = () => this.page.frames().find((each) => each.url().startsWith(address))
    await eventually(frame).toBeDefined()
    return new Tab(frame())
  }
}
