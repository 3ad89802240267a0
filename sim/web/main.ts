import { pauseWhenAway, waitForPlayer } from "./auto-pause"
import { Simulator } from "./simulator"
import { gamepadPoller } from "./gamepads"
import { setUpPictures, setUpReplays, setUpHandheldChoice } from "./captures"
import { listenToKeyboard } from "./keyboard"
import { setUpLinks } from "./links"
import { Menu } from "./menu"
import { warn } from "../../lib/browser/notices"
import { loadFirmware } from "./payload"
import { followOtherTabs, setUpSaves } from "./saves-tools"
import {
  setUpPowerOnButtons,
  setUpFullScreen,
  setUpPalettes,
  setUpSecondHandheld,
  setUpSound,
} from "./settings"
import { watchZoom } from "./zoom"

async function main(): Promise<void> {
  const palette = setUpPalettes()
  const simulator = new Simulator(await loadFirmware(), setUpSound())
  const menu = new Menu(simulator)
  const chosenHandheld = setUpHandheldChoice(simulator)
  const showReplayProgress = setUpReplays(simulator, menu, chosenHandheld)
  const pollGamepads = gamepadPoller(simulator)
  setUpFullScreen()
  setUpPowerOnButtons(simulator, menu, chosenHandheld)
  setUpSecondHandheld(simulator, menu)
  setUpPictures(simulator, chosenHandheld, palette)
  setUpSaves(simulator, menu, chosenHandheld)
  listenToKeyboard(simulator)
  pauseWhenAway(simulator)
  waitForPlayer(simulator)
  followOtherTabs(simulator)
  setUpLinks(simulator, menu)
  watchZoom()

  requestAnimationFrame(function animate() {
    pollGamepads()
    simulator.advance()
    simulator.draw(palette())
    showReplayProgress()
    requestAnimationFrame(animate)
  })
}

const stopped = (error: unknown): void =>
  void warn("stopped", "Pocket Brick has stopped. Reload, or try a newer browser.", String(error))
addEventListener("error", ({ error }) => error && stopped(error))
main().catch(stopped)
