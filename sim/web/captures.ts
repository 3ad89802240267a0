import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../src/core/machine"
import { UserError } from "../../lib/errors"
import { datedName } from "../../lib/file-names"
import { toGif } from "../replays/gif"
import { buildWarning, formatReplay, parseReplay } from "../replays/replay"
import type { Desk } from "./desk"
import { choose, create, find } from "../../lib/browser/dom"
import { download, JSON_TYPE, offerUpload } from "../../lib/browser/files"
import { paint } from "./lcd"
import type { Menu } from "./menu"
import { attempt, warn, withdraw } from "../../lib/browser/notices"
import type { Palette } from "./palettes"
import type { Seat } from "./seat"

// The buttons that turn play into files and back: pictures and replays.

const SCREENSHOT_SCALE = 6
const GIF_SCALE = 4

/** Returns a function that gives the seat that the other buttons apply to. */
export function offerSeats(desk: Desk): () => Seat {
  const buttons = [...find("#whose").querySelectorAll("button")]
  let chosen = 0
  buttons.forEach((button, index) => {
    button.onclick = () => choose(buttons, buttons[(chosen = index)])
  })
  return () => desk.seats[chosen] ?? desk.seats[0]
}

export function offerPictures(desk: Desk, seat: () => Seat, palette: () => Palette): void {
  find("#screenshot").onclick = () => {
    const canvas = create("canvas")
    canvas.width = SCREEN_WIDTH * SCREENSHOT_SCALE
    canvas.height = SCREEN_HEIGHT * SCREENSHOT_SCALE
    paint(canvas, desk.sceneOf(seat()).frame, palette())
    canvas.toBlob((png) => png && download(datedName("screen", "png"), png, png.type))
  }
  find("#gif").onclick = () => {
    const gif = toGif(desk.sceneOf(seat()).shots, GIF_SCALE, palette())
    download(datedName("film", "gif"), gif, "image/gif")
  }
}

/** Returns a function to call on every animation frame, which shows how far a replay has come. */
export function offerReplays(desk: Desk, menu: Menu, seat: () => Seat): () => void {
  const bar = find("#replay-bar")
  const title = find("#replay-title")
  const progress = find<HTMLProgressElement>("#replay-progress")

  find("#save-replay").onclick = () =>
    attempt(() => {
      const watched = seat() === desk.seats[0] ? desk.showing?.player.replay : undefined
      const replay = watched ?? seat().latestReplay()
      if (!replay) throw new UserError("Play a game first, then save its replay.")
      download(datedName(replay.start.game, "replay.json"), formatReplay(replay), JSON_TYPE)
    })

  offerUpload("#play-replay", "#replay-file", (text, name) => {
    const replay = parseReplay(text, name)
    desk.playReplay(replay, name)
    const warning = buildWarning(replay, desk.firmware.program, name)
    if (warning) warn("action", warning)
    progress.max = Math.max(1, replay.ms)
    title.textContent = `Replay: ${replay.start.player}`
    bar.hidden = false
    menu.show(false)
  })

  function stop(): void {
    desk.showing = undefined
    bar.hidden = true
    withdraw("action")
  }
  find("#stop-replay").onclick = stop
  const stopOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || !desk.showing || desk.isCovered) return
    // Or the same press would go on to the live handheld.
    event.stopImmediatePropagation()
    stop()
  }
  addEventListener("keydown", stopOnEscape, { capture: true })

  return () => {
    const player = desk.showing?.player
    if (!player) return
    progress.value = player.positionMs
    if (player.ended && title.textContent !== "Replay ended") title.textContent = "Replay ended"
  }
}
