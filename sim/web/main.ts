import { pauseWhenAway, waitForPlayer } from "./attention"
import { Desk } from "./desk"
import { gamepadPoller } from "./gamepads"
import { offerPictures, offerReplays, offerSeats } from "./captures"
import { listenToKeyboard } from "./keyboard"
import { Menu } from "./menu"
import { warn } from "../../lib/browser/notices"
import { loadFirmware } from "./payload"
import { followOtherTabs, offerSaves } from "./saves-tools"
import {
  offerPowerOnButtons,
  offerFullScreen,
  offerPalettes,
  offerSecondHandheld,
  offerSound,
} from "./settings"
import { watchZoom } from "./zoom"

async function main(): Promise<void> {
  const palette = offerPalettes()
  const desk = new Desk(await loadFirmware(), offerSound())
  const menu = new Menu(desk)
  const seat = offerSeats(desk)
  const showReplayProgress = offerReplays(desk, menu, seat)
  const pollGamepads = gamepadPoller(desk)
  offerFullScreen()
  offerPowerOnButtons(desk, menu, seat)
  offerSecondHandheld(desk, menu)
  offerPictures(desk, seat, palette)
  offerSaves(desk, menu, seat)
  listenToKeyboard(desk)
  pauseWhenAway(desk)
  waitForPlayer(desk)
  followOtherTabs(desk)
  watchZoom()

  requestAnimationFrame(function animate() {
    pollGamepads()
    desk.advance()
    desk.draw(palette())
    showReplayProgress()
    requestAnimationFrame(animate)
  })
}

const stopped = (error: unknown): void =>
  void warn("stopped", "Pocket Brick has stopped. Reload, or try a newer browser.", String(error))
addEventListener("error", ({ error }) => error && stopped(error))
main().catch(stopped)
