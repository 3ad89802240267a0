import { Handheld, type HandheldOptions } from "../../sim/host/handheld"
import { pick, press } from "../../tools/testing/navigate"
import { showsText } from "../../tools/testing/read-screen"
import { type Program, withSourceLines } from "../../lib/program"
import { buildSimulator } from "../../tools/build/program"
import { loadVm } from "../../tools/build/vm-binary"
import { PACKAGE_ROOT } from "../../tools/paths"
import { loadProject } from "../../tools/project"
import { launchOf } from "../../tools/run/modes"
import { traceGames } from "../../tools/run/trace"

export const project = loadProject(PACKAGE_ROOT)
export const simulator = await buildSimulator(project)

type Options = Partial<Omit<HandheldOptions, "program">> & {
  program?: Program
  expectErrors?: boolean
}

/** The real program on the real VM. A panic, or an exception that the shell catches, fails the test. */
export class TestHandheld extends Handheld {
  /** The lines that `brick run --trace` would print. */
  trace = []
  writes = 0
  tones = []
  panel

  constructor({ program = simulator, expectErrors, ...options }: Options = {}) {
    super({ vm: loadVm(), program: program.bytes, ...options })
    const errors = []
    this.on("log", (line) => line.startsWith("!") && !expectErrors && errors.push(line))
    this.on("yielded", () => {
      if (errors.length) throw new Error(withSourceLines(errors.join("\n"), program.debug))
    })
    this.on("panic", (log) => {
      throw new Error(withSourceLines(log, program.debug))
    })
    this.on("saved", () => this.writes++)
    this.on("tone", (tone) => this.tones.push(tone))
    this.on("panel", (panel) => (this.panel = panel))
    traceGames(this, project, (position) => this.trace.push(position))
  }

  /** Plays a key script, as `--keys` takes it. */
  keys(script: string) {
    press(this, script)
    return this
  }

  shows(text: string, font?: string) {
    return showsText(this.frame, text, font)
  }

  /** Moves the cursor down to a menu item, or to a home screen by its title, and selects it. */
  pick(item: string) {
    pick(this, item)
    return this
  }
}

export function powerOn(options?: Options) {
  return new TestHandheld(options).boot()
}

/** Starts in a mode of `--open`, tracing. */
export function open(mode: string, { seed = 1, from = undefined, ...options } = {}) {
  return powerOn({ launch: { ...launchOf(project, mode, seed, from), trace: true }, ...options })
}

/** A new handheld's home screen, as the guest. */
export function atHome(options?: Options) {
  return powerOn(options).keys("right").pick("Play as guest").pick("Proceed")
}
