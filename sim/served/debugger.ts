// Added to the page by `brick debug` alone. It joins the first handheld to the debug adapter.
import { warn } from "../../lib/browser/notices"
import { warnOfLongSlices } from "../host/slices"
import type { SwitchedOn } from "../web/page-handheld"
import type { LiveHandheld } from "../host/live-handheld"
import { connectToServer, showBanner } from "./connection"
import { CLOSED, type DebugEvent, type Shortcut } from "../debug/protocol"
import { type Answer, answer, type Call } from "../debug/serve-calls"
import { VmDebugger } from "../debug/vm-debugger"

const socket = connectToServer()
const unsent: string[] = []
let attached: { handheld: LiveHandheld; vm: VmDebugger } | undefined
let ending: string | undefined

function send(message: DebugEvent | Answer): void {
  if (socket.readyState === WebSocket.CONNECTING) unsent.push(JSON.stringify(message))
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message))
}

addEventListener("brick:switched-on", (event) => {
  const { live, debug } = (event as CustomEvent<SwitchedOn>).detail
  warnOfLongSlices(live, debug, (text) => warn("slice", text))
})

addEventListener("brick:power-on", (event) => {
  const handheld = (event as CustomEvent<LiveHandheld>).detail
  // The handheld before this one may have left their clock stopped.
  handheld.clock.isStopped = ending !== undefined
  if (ending === undefined) attached = { handheld, vm: new VmDebugger(handheld, send) }
  window.focus()
})

socket.onopen = () => unsent.splice(0).forEach((text) => socket.send(text))

socket.onmessage = ({ data }: MessageEvent<string>) => {
  if (!attached) return
  const call = JSON.parse(data) as Call
  send(answer(attached.vm, call))
  // A game that runs on needs its keys back from the editor.
  if (call.method === "resume" && !attached.handheld.clock.isStopped) window.focus()
}

socket.onclose = ({ code }) => {
  ending =
    code === CLOSED.forOtherTab
      ? "The debugger has moved to another tab. Reload this one to bring it back."
      : "Debugging has stopped. Press F5 in the editor to start again."
  if (attached) {
    attached.vm.detach()
    // A game that is running pauses, and so is saved.
    attached.handheld.putDown()
    attached.handheld.clock.isStopped = true
  }
  if (code === CLOSED.forNewBuild) location.reload()
  else showBanner(ending)
}

/** VS Code's own keys. In a browser, F5 would otherwise reload the whole editor. */
const SHORTCUTS: Record<string, Shortcut | undefined> = {
  F5: "continue",
  F6: "pause",
  F10: "next",
  F11: "stepIn",
  "Shift+F11": "stepOut",
  "Shift+F5": "stop",
  "Ctrl+Shift+F5": "restart",
}

addEventListener("keydown", (event) => {
  const { key, shiftKey, ctrlKey, metaKey } = event
  const action = SHORTCUTS[`${ctrlKey || metaKey ? "Ctrl+" : ""}${shiftKey ? "Shift+" : ""}${key}`]
  if (!action) return
  event.preventDefault()
  send({ event: "shortcut", action })
})
