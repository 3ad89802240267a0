import type { DebugProtocol as Dap } from "@vscode/debugprotocol"
import {
  CLOSED,
  type DebugEvent,
  type Frame,
  type Shortcut,
  StopReason,
} from "../../sim/debug/protocol"
import { UserError } from "../../lib/errors"
import { originOfPath } from "../build/lowering/origins"
import { Adapter, type Handlers } from "./adapter"
import { Breakpoints } from "./breakpoints"
import type { DebugBuild } from "./build"
import type { Place, Spot } from "./code-map"
import type { PageLink } from "./page-link"
import { Step, type StepKind } from "./step"
import { Stopped } from "./stopped"

/** Fibers take turns and stop together, so the editor is shown one thread: the fiber that stopped. */
const THREAD = { id: 1, name: "Handheld" }

const CAPABILITIES: Dap.Capabilities = {
  supportsConfigurationDoneRequest: true,
  supportsRestartRequest: true,
  supportsEvaluateForHovers: true,
  exceptionBreakpointFilters: [
    { filter: "caught", label: "Caught Exceptions", description: "The shell catches a game's" },
    { filter: "uncaught", label: "Uncaught Exceptions", default: true },
  ],
}

const REASONS: Partial<Record<StopReason, string>> = {
  [StopReason.UncaughtException]: "exception",
  [StopReason.CaughtException]: "exception",
  [StopReason.Pause]: "pause",
  [StopReason.Step]: "step",
}

/** These stop before an instruction. The others have gone just past theirs. */
const STOPS_BEFORE = [StopReason.Breakpoint, StopReason.Step, StopReason.Pause]

/** An editor's session with the handheld in the page. */
export class Session extends Adapter {
  private readonly breakpoints = new Breakpoints()
  private exceptionFilters: string[] = []
  private isConfigured = false
  private isAtEntry = false
  private stopped?: Stopped
  /** The step that the VM is taking, and the frame that it began in. */
  private stepping?: { step: Step; frame: Frame }

  protected override handlers: Handlers = {
    initialize: () => CAPABILITIES,
    launch: () => this.tell("initialized"),
    configurationDone: async () => {
      this.isConfigured = true
      this.offerPage()
      await this.leaveEntry()
    },
    setBreakpoints: async ({ source, breakpoints = [] }: Dap.SetBreakpointsArguments) => {
      const lines = breakpoints.map(({ line }) => line)
      const resolved = this.breakpoints.set(source.path ?? "", lines, this.build)
      await this.updateVm()
      return { breakpoints: resolved }
    },
    setExceptionBreakpoints: async ({ filters }: Dap.SetExceptionBreakpointsArguments) => {
      this.exceptionFilters = filters
      await this.updateVm()
    },
    threads: () => ({ threads: [THREAD] }),
    stackTrace: () => ({
      stackFrames: (this.stopped?.frames ?? []).map(({ spot }, depth) => ({
        id: depth + 1,
        name: spot.fn.name,
        ...this.build.locate(spot),
      })),
    }),
    scopes: ({ frameId }: Dap.ScopesArguments) => ({ scopes: this.atStop.scopes(frameId - 1) }),
    variables: async (args: Dap.VariablesArguments) => ({
      variables: (await this.stopped?.variables(args)) ?? [],
    }),
    evaluate: async ({ expression, frameId = 1 }: Dap.EvaluateArguments) => {
      const variable = await this.atStop.evaluate(expression, frameId - 1)
      return { ...variable, result: variable.value }
    },
    source: ({ sourceReference }: Dap.SourceArguments) => ({
      content: this.build.textOf(sourceReference),
    }),
    pause: () => this.page.call("pause"),
    continue: () => this.resume(),
    next: () => this.step("over"),
    stepIn: () => this.step("in"),
    stepOut: () => this.step("out"),
    restart: async () => {
      this.build = await this.rebuild()
      for (const breakpoint of this.breakpoints.moveTo(this.build)) {
        this.tell("breakpoint", { reason: "changed", breakpoint })
      }
      if (this.page.isOpen) this.page.close(CLOSED.forNewBuild)
      else this.offerPage()
    },
    disconnect: () => this.page.close(),
  }

  constructor(
    private readonly page: PageLink,
    private build: DebugBuild,
    private readonly rebuild: () => Promise<DebugBuild>,
  ) {
    super()
    page.onEvent = (event) => this.inTurn(() => this.take(event))
    page.onLost = () => this.inTurn(() => this.forgetStop())
  }

  private get atStop(): Stopped {
    if (!this.stopped?.frames.length) throw new UserError("The program is running. Pause it first.")
    return this.stopped
  }

  /** .vscode/launch.json opens the tab when it sees this line. */
  private offerPage(): void {
    this.print(`Pocket Brick is at ${this.page.url}`, "console")
  }

  private async take(event: DebugEvent): Promise<void> {
    switch (event.event) {
      case "stopped":
        return this.takeStop(event.reason, event.fiber)
      case "printed": {
        const place = this.build.code.spotAt(event.pc - 1)
        return this.print(event.text, event.isError ? "stderr" : "stdout", place)
      }
      case "failed": {
        const { text, place } = this.build.explain(event.log)
        return this.print(text, "stderr", place)
      }
      case "shortcut":
        return this.takeShortcut(event.action)
    }
  }

  private async takeShortcut(action: Shortcut): Promise<void> {
    if (action === "stop" || action === "restart") {
      return this.tell("terminated", { restart: action === "restart" })
    }
    if (this.stopped ? action === "pause" : action !== "pause") return
    if (this.stopped) this.tell("continued", { threadId: THREAD.id })
    await this.handlers[action](undefined as never)
  }

  private async takeStop(reason: StopReason, fiber: number): Promise<void> {
    if (reason === StopReason.Entry) {
      this.forgetStop()
      this.isAtEntry = true
      return this.leaveEntry()
    }
    const frames = await this.page.call("stack", fiber)
    if (reason === StopReason.Step && this.stepping && this.hasEnteredRuntime(frames))
      return this.page.call("step", this.stepping.frame.self, this.stepping.step.ends(), true)
    this.stopped = new Stopped(
      this.page,
      this.build.code,
      frames,
      frames[0] && this.spotOf(reason, frames[0]),
    )
    this.stepping = undefined
    const name = REASONS[reason] ?? "breakpoint"
    const text = name === "exception" ? await this.stopped.exceptionMessage() : undefined
    if (name === "exception")
      this.print(`Exception: ${text ?? ""}`, "stderr", this.stopped.frames[0]?.spot)
    this.tell("stopped", { reason: name, text, threadId: THREAD.id, allThreadsStopped: true })
  }

  /** The source shows no call there: the compiler added it, as for an array literal. */
  private hasEnteredRuntime([callee, caller]: Frame[]): boolean {
    const { code } = this.build
    return (
      caller?.self.id === this.stepping?.frame.self.id &&
      originOfPath(code.symbols.sources[code.spotAt(callee.pc).source].path) === "runtime"
    )
  }

  /** Where calls are inlined, several lines begin at one instruction. This picks the one that was meant. */
  private spotOf(reason: StopReason, { pc, self }: Frame): Spot {
    const { code } = this.build
    if (!STOPS_BEFORE.includes(reason)) return code.spotAt(pc - 1)
    const stops = code.stopsAt(pc)
    const stepEnd =
      this.stepping?.frame.self.id === self.id ? this.stepping.step.endAt(pc) : undefined
    const breakpoint =
      reason === StopReason.Breakpoint
        ? stops.find((stop) => this.breakpoints.has(stop))
        : undefined
    return stepEnd ?? breakpoint ?? stops[0] ?? code.statementAt(pc)
  }

  private forgetStop(): void {
    if (this.stopped) this.tell("continued", { threadId: THREAD.id })
    this.stopped = this.stepping = undefined
    this.isAtEntry = false
  }

  /** A program waits at its entry until it has the breakpoints, so that none is missed. */
  private async leaveEntry(): Promise<void> {
    if (!this.isAtEntry || !this.isConfigured) return
    this.isAtEntry = false
    await this.updateVm(true)
    await this.page.call("resume")
  }

  private async updateVm(isNewVm = false): Promise<void> {
    if (!this.page.isOpen) return
    const caught = this.exceptionFilters.includes("caught")
    await this.page.call(
      "stopAtExceptions",
      caught || this.exceptionFilters.includes("uncaught"),
      caught,
    )
    await this.page.call("changeBreakpoints", ...this.breakpoints.takeChanges(isNewVm))
  }

  private async resume(): Promise<void> {
    const breakpoint = this.breakpointInPlace()
    if (breakpoint) return this.moveInPlace(breakpoint, "breakpoint")
    this.stopped = undefined
    await this.page.call("resume")
  }

  private async step(kind: StepKind): Promise<void> {
    const [frame] = this.atStop.frames
    const step = new Step(this.build.code, kind, this.atStop.spot!)
    const end = step.endInPlace()
    const breakpoint = this.breakpointInPlace(end)
    if (breakpoint) return this.moveInPlace(breakpoint, "breakpoint")
    if (end) return this.moveInPlace(end, "step")
    this.stopped = undefined
    this.stepping = { step, frame }
    await this.page.call("step", frame.self, step.ends(), kind === "in")
  }

  /** A breakpoint that is still to come at the instruction where the VM stands, short of `end`. */
  private breakpointInPlace(end?: Spot): Spot | undefined {
    const spot = this.stopped?.spot
    const stops = spot ? this.build.code.stopsAt(spot.pc) : []
    if (!spot || !stops.includes(spot)) return undefined
    const ahead = stops.slice(stops.indexOf(spot) + 1)
    const first = ahead.find((stop) => stop === end || this.breakpoints.has(stop))
    return first === end ? undefined : first
  }

  /** The editor must have the answer to its request before it hears of the new stop. */
  private moveInPlace(spot: Spot, reason: string): void {
    this.stopped = new Stopped(this.page, this.build.code, this.atStop.vmFrames, spot)
    this.inTurn(() =>
      this.tell("stopped", { reason, threadId: THREAD.id, allThreadsStopped: true }),
    )
  }

  private print(text: string, category: string, place?: Place): void {
    this.tell("output", { category, output: `${text}\n`, ...(place && this.build.locate(place)) })
  }
}
