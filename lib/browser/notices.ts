import { UserError } from "../errors"
import { create, find } from "./dom"

const BRIEF_MS = 5000

/** The notice that is showing on each topic. A newer one takes its place. */
const showing = new Map<string, HTMLElement>()

/** Good news, which goes away by itself. */
export function inform(topic: string, text: string): void {
  const notice = show(topic, "status", text)
  setTimeout(() => notice.remove(), BRIEF_MS)
}

/** A problem, which stays until it is closed. */
export function warn(topic: string, text: string, detail?: string): HTMLElement {
  const notice = show(topic, "alert", text)
  if (detail) notice.append(create("pre", detail))
  return notice
}

export function withdraw(topic: string): void {
  showing.get(topic)?.remove()
}

/** Runs what the user asked for, and shows why if it cannot be done. */
export async function attempt(action: () => void | Promise<void>): Promise<void> {
  withdraw("action")
  try {
    await action()
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    warn("action", error.message[0].toUpperCase() + error.message.slice(1))
  }
}

function show(topic: string, role: string, text: string): HTMLElement {
  const notice = create("div")
  const close = create("button", "Close")
  close.onclick = () => notice.remove()
  notice.className = "notice"
  notice.setAttribute("role", role)
  notice.append(create("span", text), close)
  withdraw(topic)
  showing.set(topic, notice)
  find("#notices").append(notice)
  return notice
}
