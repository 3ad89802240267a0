import { Desk } from "./desk"
import { gamepadPoller } from "./gamepads"
import { offerPictures, offerReplays, offerSaves, offerSeats } from "./keepsakes"
import { listenToKeyboard } from "./keyboard"
import { inform, warn } from "./notices"
import { loadFirmware } from "./payload"
import {
  offerFullScreen,
  offerMenu,
  offerPalettes,
  offerSecondHandheld,
  offerSound,
} from "./settings"
import { onStoredElsewhere } from "./storage"

async function main(): Promise<void> {
  const palette = offerPalettes()
  const desk = new Desk(await loadFirmware(), offerSound())
  const seat = offerSeats(desk)
  const showReplayProgress = offerReplays(desk, seat)
  const pollGamepads = gamepadPoller(desk)
  offerFullScreen()
  offerMenu(desk)
  offerSecondHandheld(desk)
  offerPictures(desk, seat, palette)
  offerSaves(desk, seat)
  listenToKeyboard(desk)
  pauseWhenAway(desk)
  followOtherTabs(desk)

  requestAnimationFrame(function animate() {
    pollGamepads()
    desk.advance()
    desk.draw(palette())
    showReplayProgress()
    requestAnimationFrame(animate)
  })
}

function pauseWhenAway(desk: Desk): void {
  document.addEventListener("visibilitychange", () => document.hidden && desk.putDown())
  for (const leaving of ["blur", "pagehide"]) addEventListener(leaving, () => desk.putDown())
}

/** A handheld that went on from old players and scores would write them over the other tab's. */
function followOtherTabs(desk: Desk): void {
  onStoredElsewhere((name) => {
    const seat = desk.seats.find(({ saves }) => saves.name === name)
    if (!seat) return
    seat.putDown()
    desk.restart(seat, seat.saves.read())
    inform("tabs", "Another tab has saved, so this handheld has restarted with those saves.")
  })
}

const stopped = (error: unknown): void =>
  warn("stopped", "Pocket Brick has stopped. Reload, or try a newer browser.", String(error))
addEventListener("error", ({ error }) => error && stopped(error))
main().catch(stopped)
