import { Event, Response } from "@vscode/debugadapter"
import { ProtocolServer } from "@vscode/debugadapter/lib/protocol.js"
import type { DebugProtocol as Dap } from "@vscode/debugprotocol"
import { UserError } from "../../lib/errors"
import { describeFailure } from "../build/failure"

export type Handlers = Record<string, (args: never) => object | void | Promise<object | void>>

/** Answers each request of the Debug Adapter Protocol with the handler of its name, in order. */
export class Adapter extends ProtocolServer {
  protected handlers: Handlers = {}
  private work = Promise.resolve()

  protected override dispatchRequest(request: Dap.Request): void {
    this.inTurn(async () => {
      const response: Dap.Response = new Response(request)
      try {
        response.body = await this.handle(request)
      } catch (error) {
        Object.assign(response, { success: false, message: describeFailure(error) })
      }
      this.sendResponse(response)
    })
  }

  protected handle({ command, arguments: args }: Dap.Request): ReturnType<Handlers[string]> {
    if (!Object.hasOwn(this.handlers, command))
      throw new UserError(`The handheld cannot ${command}.`)
    return this.handlers[command](args as never)
  }

  protected inTurn(action: () => Promise<void> | void): void {
    this.work = this.work.then(action).catch((error: unknown) => {
      // A tab may close at any moment, and the next one starts afresh.
      if (!(error instanceof UserError))
        this.tell("output", { output: `${describeFailure(error)}\n` })
    })
  }

  protected tell(event: string, body?: object): void {
    this.sendEvent(new Event(event, body))
  }
}

/** Turns away an editor, with a line that it shows. */
export class Refusal extends Adapter {
  constructor(private readonly reason: string) {
    super()
  }

  protected override handle({ command }: Dap.Request): object {
    if (command === "launch") throw new UserError(this.reason)
    return {}
  }
}
