import { toHex } from "../../../lib/bytes"
import { find } from "../../../lib/browser/dom"
import { inform, warn } from "../../../lib/browser/notices"
import { newSeat, type Seat } from "../../friend/card"
import { FriendLink } from "../../friend/friend-link"
import type { LinkPort } from "../../friend/link-port"
import { type Link, newFriendLink } from "../../friend/links"
import { SealedChannel } from "../../friend/sealed-channel"
import { ask } from "../dialogs"
import type { Menu } from "../menu"
import type { Simulator } from "../simulator"
import { closeLinkDialog, showLink, showTrouble } from "./link-dialog"
import { storedSeat, storeSeat } from "./seats"
import { StatusBar } from "./status-bar"
import { describe, NO_RELAY } from "./wording"

const TICK_MS = 250
const INVITATION = "Send this link to one friend, or let them scan it. Then keep this page open."

/** Play with a friend: the link that is open, and the bar that says where it stands. */
export class FriendBar {
  private current?: { link: Link; relay: URL; connection: FriendLink; timer: number }
  private readonly bar = new StatusBar("#friend-bar")

  constructor(
    private readonly simulator: Simulator,
    private readonly menu: Menu,
    private readonly port: LinkPort,
    private readonly onLinkChanged: () => void,
  ) {
    find("#invite").onclick = this.bar.button("show").onclick = () => this.invite()
    this.bar.button("leave").onclick = () => this.askToLeave()
    this.bar.button("close").onclick = () => this.leave()
    document.addEventListener("visibilitychange", () => this.wake())
    addEventListener("online", () => this.wake())
    addEventListener("pageshow", () => this.wake())
    addEventListener("pagehide", () => this.current?.connection.suspend())
  }

  get link(): Link | undefined {
    return this.current?.link
  }

  open(link: Link, isInviter = false): void {
    const relay = relayAddress()
    if (!relay) return void warn("action", NO_RELAY)
    if (this.link && toHex(this.link.bytes) === toHex(link.bytes)) return
    this.leave()
    const channel = new SealedChannel(link.bytes)
    const keepSeat = (seat?: Seat): void => storeSeat(channel.commonTopic, seat)
    const seat = storedSeat(channel.commonTopic) ?? newSeat(isInviter)
    keepSeat(seat)
    const connection = new FriendLink(relay.href, channel, seat, {
      WebSocket,
      now: () => performance.now(),
      keepSeat,
      onTell: (payload) => {
        this.port.fromFriend(payload)
        this.simulator.advance()
      },
      onFriendLeft: (name) => this.port.friendHasLeft(name),
    })
    this.current = {
      link,
      relay,
      connection,
      timer: window.setInterval(() => this.tick(), TICK_MS),
    }
    this.port.setFriend(connection.pairing)
    this.simulator.friend = this.port
    this.onLinkChanged()
    this.tick()
  }

  private invite(): void {
    const pairing = this.current?.connection.pairing
    this.menu.show(false)
    if (pairing?.hasFriend) {
      return inform(
        "action",
        "A handheld has one friend at a time. Leave first, to invite another.",
      )
    }
    if (!pairing?.seat.isInviter || pairing.hasEnded) this.open(newFriendLink(), true)
    if (this.link) showLink(this.simulator, this.link, "Play with a friend", INVITATION)
  }

  private async askToLeave(): Promise<void> {
    const question = "Leaving ends the match for both of you."
    if (!this.port.activity.isPlaying || (await ask(this.simulator, question, "Leave")))
      this.leave()
  }

  private leave(): void {
    if (!this.current) return
    const [handheld] = this.simulator.handhelds
    const { isPlaying } = this.port.activity
    this.current.connection.leave()
    clearInterval(this.current.timer)
    this.current = this.simulator.friend = undefined
    this.port.setFriend(undefined)
    // With its cable out, the handheld would wait in the match for ever.
    if (isPlaying) this.simulator.restart(handheld, handheld.allSaves())
    this.bar.hide()
    this.onLinkChanged()
  }

  private wake(): void {
    // A page that is closing is hidden too.
    if (!document.hidden) this.current?.connection.wake()
    this.tick()
  }

  private tick(): void {
    if (!this.current) return
    const { connection, relay } = this.current
    const { pairing } = connection
    if (document.hidden) this.simulator.advance()
    pairing.report({ isAway: document.hidden || !!this.simulator.playback })
    connection.tick()

    const { state } = connection
    const isOpen = pairing.seat.isInviter && !pairing.hasFriend && !pairing.hasEnded
    const isOver = pairing.hasEnded || state === "otherTab"
    const words = describe({ state, pairing, activity: this.port.activity, relay })
    this.bar.show(state, words, [isOpen ? "show" : "", isOver ? "close" : "leave"])
    showTrouble(this.current.link, state === "unreachable" ? words.join(" ") : "")
    if (!isOpen) closeLinkDialog(this.current.link)
  }
}

/** A page that `brick play` serves has only its relay's path. */
function relayAddress(): URL | undefined {
  const { relay } = document.documentElement.dataset
  return relay === undefined ? undefined : new URL(relay, location.href.replace(/^http/, "ws"))
}
