import type { WebSocket } from "ws"
import type { Answer, Call } from "../../sim/debug/serve-calls"
import { CLOSED, type DebugEvent } from "../../sim/debug/protocol"
import type { VmDebugger } from "../../sim/debug/vm-debugger"
import { UserError } from "../../lib/errors"

/** The adapter's line to the VM in the page. It follows whichever tab was opened last. */
export class PageLink {
  onEvent: (event: DebugEvent) => void = () => {}
  onLost: () => void = () => {}
  private socket?: WebSocket
  private calls = 0
  private readonly waiting = new Map<number, (answer: Answer) => void>()

  constructor(readonly url: string) {}

  get isOpen(): boolean {
    return this.socket !== undefined
  }

  connect(socket: WebSocket): void {
    this.close(CLOSED.forOtherTab)
    this.socket = socket
    socket.on("close", () => socket === this.socket && this.close())
    socket.on("message", (data: Buffer) => {
      if (socket !== this.socket) return
      const message = JSON.parse(String(data)) as DebugEvent | Answer
      if ("event" in message) this.onEvent(message)
      else this.waiting.get(message.id)?.(message)
    })
  }

  close(code?: number): void {
    if (!this.socket) return
    this.socket.close(code)
    this.socket = undefined
    for (const [id, settle] of this.waiting) settle({ id, error: this.closedMessage })
    this.onLost()
  }

  call<Method extends keyof VmDebugger>(
    method: Method,
    ...args: Parameters<VmDebugger[Method]>
  ): Promise<ReturnType<VmDebugger[Method]>> {
    return new Promise((resolve, reject) => {
      if (!this.socket) throw new UserError(this.closedMessage)
      const call: Call = { id: ++this.calls, method, args }
      this.waiting.set(call.id, ({ result, error }) => {
        this.waiting.delete(call.id)
        if (error) reject(new UserError(error))
        else resolve(result as ReturnType<VmDebugger[Method]>)
      })
      this.socket.send(JSON.stringify(call))
    })
  }

  private get closedMessage(): string {
    return `The handheld's tab is closed. Open ${this.url}`
  }
}
