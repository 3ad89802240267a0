import { find } from "../../../lib/browser/dom"
import { attempt, warn } from "../../../lib/browser/notices"
import { LinkPort } from "../../friend/link-port"
import { parseFragment, toFragment } from "../../friend/links"
import type { LiveHandheld } from "../../host/live-handheld"
import type { Menu } from "../menu"
import type { Simulator } from "../simulator"
import { FriendBar } from "./friend-bar"
import { NoteBar, setUpNoteSending } from "./note-links"

/** Play with a friend, notes as links, and the page's address, which holds the link that is open. */
export function setUpLinks(simulator: Simulator, menu: Menu): void {
  const port = new LinkPort(simulator.handhelds[0].live)
  const friend = new FriendBar(simulator, menu, port, keepInAddress)
  const note = new NoteBar(port, keepInAddress)
  const second = find<HTMLButtonElement>("#second")
  setUpNoteSending(simulator, menu)

  /** So that a reload opens it again. */
  function keepInAddress(): void {
    const link = note.link ?? friend.link
    history.replaceState(null, "", location.href.split("#")[0] + (link ? toFragment(link) : ""))
    // A handheld has one cable.
    if (link && simulator.handhelds.length > 1) second.click()
    second.disabled = !!link
  }

  function openAddress(): void {
    const link = parseFragment(location.hash)
    const { dataset } = document.documentElement
    if (!link) return
    if (!("link" in dataset)) warn("action", "This handheld has no link, so it cannot open this.")
    else if (link.kind === "friend") friend.open(link)
    else if ("memories" in dataset) note.open(link)
    else warn("action", "This link holds a note, and this handheld has no Memories to keep it in.")
  }

  addEventListener("brick:power-on", (event) =>
    port.setHandheld((event as CustomEvent<LiveHandheld>).detail),
  )
  addEventListener("hashchange", () => {
    void attempt(openAddress).then(() => friend.link && keepInAddress())
  })
  void attempt(openAddress)
}
