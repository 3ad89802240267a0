import { spawn } from "node:child_process"
import { once } from "node:events"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { onTestFinished } from "vitest"
import { WebSocket } from "ws"
import { scratchFolder } from "./brick"
import { Tab } from "./browser"
import { describeWith, eventually, onPath } from "./programs"

// Playwright drives only its own or the newest Firefox, so this speaks WebDriver BiDi itself.

const executable = process.env.BRICK_FIREFOX || onPath("firefox-esr", "firefox")
const KEYS = { left: "\ue012", up: "\ue013", right: "\ue014", down: "\ue015" }

export function describeInFirefox(name: string, tests) {
  const advice = "there is no Firefox on PATH. Install it, or set BRICK_FIREFOX to its path."
  describeWith(executable, advice, name, tests)
}

/** Starts Firefox until the test ends, and returns a function that sends it a command. */
async function startFirefox() {
  const profile = scratchFolder()
  // It needs no name looked up, and so cannot call home.
  const preferences =
    'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);'
  writeFileSync(join(profile, "user.js"), preferences)
  const args = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
  // As root, Firefox refuses a HOME that another user owns, which GitHub's container jobs have.
  const env = { ...process.env, HOME: profile }
  const child = spawn(executable, args, { env, stdio: ["ignore", "ignore", "pipe"] })
  const closed = once(child, "close")
  onTestFinished(async () => void (child.kill(), await closed))
  let output = ""
  child.stderr.on("data", (text) => (output += text))
  await eventually(() => output).toMatch(/ws:\S+\s/)
  const socket = new WebSocket(`${/ws:\S+/.exec(output)[0]}/session`)
  await once(socket, "open")
  return async (method: string, params: object) => {
    socket.send(JSON.stringify({ id: 1, method, params }))
    const { result, message } = JSON.parse((await once(socket, "message"))[0])
    if (!result) throw new Error(`${method}: ${message}`)
    return result
  }
}

/** A `Tab` as far as playing goes: it has keys and a screen. */
export class FirefoxTab extends Tab {
  constructor(
    private send,
    private context: string,
  ) {
    super(undefined)
  }

  static async at(url: string) {
    const send = await startFirefox()
    await send("session.new", { capabilities: {} })
    const { context } = await send("browsingContext.create", { type: "tab" })
    return new FirefoxTab(send, context).go(url)
  }

  async go(url: string) {
    await this.send("browsingContext.navigate", { context: this.context, url, wait: "complete" })
    return this
  }

  /** Puts another tab in front of it, until the function that this returns is called. */
  async hide() {
    await this.send("browsingContext.create", { type: "tab" })
    return () => this.send("browsingContext.activate", { context: this.context })
  }

  async evaluate(expression: string) {
    const target = { context: this.context }
    const answer = await this.send("script.evaluate", { expression, target, awaitPromise: true })
    if (answer.type !== "success") throw new Error(answer.exceptionDetails.text)
    return answer.result.value
  }

  protected async pixels() {
    const canvas = 'document.querySelector("#desk canvas").getContext("2d")'
    const bytes = `${canvas}.getImageData(0, 0, 84, 48).data`
    return Buffer.from(await this.evaluate(`btoa(String.fromCharCode(...${bytes}))`), "base64")
  }

  async keys(script: string) {
    const actions = script
      .split(" ")
      .flatMap((key) => ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] })))
    const keyboard = { type: "key", id: "keyboard", actions }
    await this.send("input.performActions", { context: this.context, actions: [keyboard] })
  }
}
