import { VmDebugger } from "../../sim/debug/vm-debugger"
import { Handheld } from "../../sim/host/handheld"
import { loadVm } from "../../tools/build/vm-binary"
import { DebugBuild } from "../../tools/debug/build"
import { Session } from "../../tools/debug/session"
import { PACKAGE_ROOT } from "../../tools/paths"
import { loadProject } from "../../tools/project"
import { compileText } from "./compilers"

const FILE = `${PACKAGE_ROOT}src/main.ts`

/** The real debug session on the real VM, for a program of one file, with no sockets between them. */
export class DirectSession extends Session {
  declare handheld: Handheld
  events = []

  constructor(text: string, options = {}) {
    const program = compileText(text, options)
    const build = Object.assign(new DebugBuild(program, loadProject(PACKAGE_ROOT)), {
      isOnDisk: () => true,
    })
    const handheld = new Handheld({ vm: loadVm(), program: program.bytes })
    const vm = new VmDebugger(handheld, (event) => page.onEvent(event))
    const page = { isOpen: true, url: "", call: async (name, ...args) => vm[name](...args) }
    super(page, build, async () => build)
    Object.assign(this, { handheld, program })
  }

  override tell(event, body) {
    this.events.push({ event, ...body })
  }

  ask(command, args = {}) {
    return this.handlers[command](args)
  }

  /** Gives the lines that were met exactly. */
  async breakAt(lines: number[]) {
    const { breakpoints } = await this.ask("setBreakpoints", {
      source: { path: FILE },
      breakpoints: lines.map((line) => ({ line })),
    })
    return lines.filter(
      (line, index) => breakpoints[index].verified && breakpoints[index].line === line,
    )
  }

  /** Sends a command, and gives the stack at the next stop, or nothing once the program has logged "end". */
  async after(command) {
    this.events = []
    await this.ask(command)
    for (let turns = 0; turns < 10_000; turns++) {
      await this.work
      if (this.events.some(({ event }) => event === "stopped"))
        return (await this.ask("stackTrace")).stackFrames
      if (this.events.some(({ output }) => output === "end\n")) return undefined
      this.handheld.run(10)
    }
    throw new Error(`it neither stopped nor ended: ${JSON.stringify(this.events)}`)
  }

  async locals(frameId = 1) {
    const [{ variablesReference }] = (await this.ask("scopes", { frameId })).scopes
    const { variables } = await this.ask("variables", { variablesReference })
    return Object.fromEntries(variables.map(({ name, value }) => [name, value]))
  }
}
