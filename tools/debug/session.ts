import type { DebugProtocol as Dap } from "@vscode/debugprotocol"
import { CLOSED, type DebugEvent, type Shortcut, StopReason } from "../../sim/debug/protocol"
import { UserError } from "../../lib/errors"
import { Adapter, type Handlers } from "./adapter"
import { Breakpoints } from "./breakpoints"
import type { DebugBuild } from "./build"
import type { Place } from "./code-map"
import type { PageLink } from "./page-link"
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

/** An editor's session with the handheld in the page. */
export class Session extends Adapter {
  private readonly breakpoints = new Breakpoints()
  private exceptionFilters: string[] = []
  private isConfigured = false
  private isAtEntry = false
  private stopped?: Stopped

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
      stackFrames: (this.stopped?.frames ?? []).map(({ fn, place }, depth) => ({
        id: depth + 1,
        name: fn.name,
        ...this.build.locate(place),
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
    continue: () => {
      this.stopped = undefined
      return this.page.call("resume")
    },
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
        const place = this.build.code.placeOf(event.pc - 1)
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
    this.stopped = new Stopped(this.page, this.build.code, reason, frames)
    const name = REASONS[reason] ?? "breakpoint"
    const text = name === "exception" ? await this.stopped.exceptionMessage() : undefined
    if (name === "exception")
      this.print(`Exception: ${text ?? ""}`, "stderr", this.stopped.frames[0]?.place)
    this.tell("stopped", { reason: name, text, threadId: THREAD.id, allThreadsStopped: true })
  }

  private forgetStop(): void {
    if (this.stopped) this.tell("continued", { threadId: THREAD.id })
    this.stopped = undefined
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

  private step(kind: "over" | "in" | "out"): Promise<void> {
    const [{ self, pc }] = this.atStop.frames
    this.stopped = undefined
    return this.page.call(
      "step",
      self,
      kind === "out" ? [] : this.build.code.nextStops(pc),
      kind === "in",
    )
  }

  private print(text: string, category: string, place?: Place): void {
    this.tell("output", { category, output: `${text}\n`, ...(place && this.build.locate(place)) })
  }
}
