import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../src/core/machine"
import { UserError } from "../errors"
import { datedName } from "../file-names"
import { toGif } from "../replays/gif"
import { buildWarning, formatReplay, parseReplay } from "../replays/replay"
import { formatSaves, parseSaves } from "../saves/saves-file"
import type { Desk } from "./desk"
import { choose, create, find } from "./dom"
import { download, offerUpload } from "./files"
import { paint } from "./lcd"
import { attempt, inform, warn, withdraw } from "./notices"
import type { Palette } from "./palettes"
import type { Seat } from "./seat"
import { showMenu } from "./settings"

// The buttons that turn play into files and back: pictures, replays and saves.

const SCREENSHOT_SCALE = 6
const GIF_SCALE = 4
const JSON_TYPE = "application/json"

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
    paint(canvas, desk.feedOf(seat()).frame, palette())
    canvas.toBlob((png) => png && download(datedName("screen", "png"), png, png.type))
  }
  find("#gif").onclick = () => {
    const gif = toGif(desk.feedOf(seat()).film.shots(), GIF_SCALE, palette())
    download(datedName("film", "gif"), gif, "image/gif")
  }
}

/** Returns a function to call on every animation frame, which shows how far a replay has come. */
export function offerReplays(desk: Desk, seat: () => Seat): () => void {
  const bar = find("#replay-bar")
  const title = find("#replay-title")
  const progress = find<HTMLProgressElement>("#replay-progress")

  find("#save-replay").onclick = () =>
    attempt(() => {
      const replay = seat().latestReplay()
      if (!replay) throw new UserError("Play a game first, then save its replay.")
      download(datedName(replay.start.game, "replay.json"), formatReplay(replay), JSON_TYPE)
    })

  offerUpload("#play-replay", "#replay-file", (text, name) => {
    const replay = parseReplay(text, name)
    desk.playReplay(replay)
    const warning = buildWarning(replay, desk.firmware.program, name)
    if (warning) warn("action", warning)
    progress.max = Math.max(1, replay.ms)
    title.textContent = `Replay: ${replay.start.player}`
    bar.hidden = false
    showMenu(false)
  })

  function stop(): void {
    desk.showing = undefined
    bar.hidden = true
    withdraw("action")
  }
  find("#stop-replay").onclick = stop
  const stopOnEscape = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || !desk.showing) return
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

export function offerSaves(desk: Desk, seat: () => Seat): void {
  find("#export").onclick = () => {
    seat().putDown()
    download(datedName("saves", "json"), formatSaves(seat().handheld.saves), JSON_TYPE)
  }

  offerUpload("#import", "#saves-file", (text, name) => {
    const saves = parseSaves(text, name)
    const question = `Replace this handheld's players, scores and paused games with those in ${name}?`
    if (seat().handheld.saves.size && !confirm(question)) return
    desk.restart(seat(), saves)
    seat().saves.write(saves)
    inform("action", `Imported ${name}.`)
    showMenu(false)
  })
}
