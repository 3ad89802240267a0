import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../src/core/machine"
import { UserError } from "../../lib/errors"
import { datedName } from "../../lib/file-names"
import { toGif } from "../replays/gif"
import { buildWarning, formatReplay, parseReplay } from "../replays/replay"
import type { Simulator } from "./simulator"
import { choose, create, find } from "../../lib/browser/dom"
import { download, JSON_TYPE, offerUpload } from "../../lib/browser/files"
import { paint } from "./lcd"
import type { Menu } from "./menu"
import { attempt, warn, withdraw } from "../../lib/browser/notices"
import type { Palette } from "./palettes"
import type { PageHandheld } from "./page-handheld"

// The buttons that turn play into files and back: pictures and replays.

const SCREENSHOT_SCALE = 6
const GIF_SCALE = 4

/** Returns a function that gives the handheld that the other buttons apply to. */
export function setUpHandheldChoice(simulator: Simulator): () => PageHandheld {
  const buttons = [...find("#whose").querySelectorAll("button")]
  let chosen = 0
  buttons.forEach((button, index) => {
    button.onclick = () => choose(buttons, buttons[(chosen = index)])
  })
  return () => simulator.handhelds[chosen] ?? simulator.handhelds[0]
}

export function setUpPictures(
  simulator: Simulator,
  chosenHandheld: () => PageHandheld,
  palette: () => Palette,
): void {
  find("#screenshot").onclick = () => {
    const canvas = create("canvas")
    canvas.width = SCREEN_WIDTH * SCREENSHOT_SCALE
    canvas.height = SCREEN_HEIGHT * SCREENSHOT_SCALE
    paint(canvas, simulator.snapshotOf(chosenHandheld()).frame, palette())
    canvas.toBlob((png) => png && download(datedName("screen", "png"), png, png.type))
  }
  find("#gif").onclick = () => {
    const gif = toGif(simulator.snapshotOf(chosenHandheld()).shots, GIF_SCALE, palette())
    download(datedName("film", "gif"), gif, "image/gif")
  }
}

/** Returns a function to call on every animation frame, which shows how far a replay has come. */
export function setUpReplays(
  simulator: Simulator,
  menu: Menu,
  chosenHandheld: () => PageHandheld,
): () => void {
  const bar = find("#replay-bar")
  const title = find("#replay-title")
  const progress = find<HTMLProgressElement>("#replay-progress")

  find("#save-replay").onclick = () =>
    attempt(() => {
      const watched =
        chosenHandheld() === simulator.handhelds[0] ? simulator.playback?.player.replay : undefined
      const replay = watched ?? chosenHandheld().latestReplay()
      if (!replay) throw new UserError("Play a game first, then save its replay.")
      download(datedName(replay.start.game, "replay.json"), formatReplay(replay), JSON_TYPE)
    })

  offerUpload("#play-replay", "#replay-file", (text, name) => {
    const replay = parseReplay(text, name)
    simulator.playReplay(replay, name)
    const warning = buildWarning(replay, simulator.firmware.program, name)
    if (warning) warn("action", warning)
    progress.max = Math.max(1, replay.ms)
    title.textContent = `Replay: ${replay.start.player}`
    bar.hidden = false
    menu.show(false)
  })

  function stop(): void {
    simulator.playback = undefined
    bar.hidden = true
    withdraw("action")
  }
  find("#stop-replay").onclick = stop
  const stopOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || !simulator.playback || simulator.isCovered) return
    // Or the same press would go on to the live handheld.
    event.stopImmediatePropagation()
    stop()
  }
  addEventListener("keydown", stopOnEscape, { capture: true })

  return () => {
    const player = simulator.playback?.player
    if (!player) return
    progress.value = player.positionMs
    if (player.ended && title.textContent !== "Replay ended") title.textContent = "Replay ended"
  }
}
