import type { Button } from "../host/controls"
import type { Simulator } from "./simulator"
import { choose, create, find, setPressed } from "../../lib/browser/dom"
import type { Menu } from "./menu"
import { warn } from "../../lib/browser/notices"
import { cssColour, type Palette, PALETTES } from "./palettes"
import type { PageHandheld } from "./page-handheld"
import { Speaker } from "./speaker"
import { readStored, writeStored } from "../../lib/browser/storage"

// The buttons that change the page itself.

/** Returns a function that gives the chosen palette. */
export function setUpPalettes(): () => Palette {
  const group = find("#palettes")
  let chosen: Palette
  for (const [name, palette] of PALETTES) {
    const button = group.appendChild(create("button", name))
    const use = (): void => {
      chosen = palette
      choose(group.children, button)
    }
    button.style.background = cssColour(palette.blank)
    button.style.color = cssColour(palette.ink)
    button.onclick = () => {
      use()
      writeStored("palette", name)
    }
    setPressed(button, false)
    if (button === group.firstChild || name === readStored("palette")) use()
  }
  return () => chosen
}

export function setUpSound(): Speaker {
  const button = find("#sound")
  const speaker = new Speaker(readStored("sound") !== "off")
  setPressed(button, speaker.on)
  button.onclick = () => {
    setPressed(button, (speaker.on = !speaker.on))
    writeStored("sound", speaker.on ? "on" : "off")
  }
  return speaker
}

export function setUpFullScreen(): void {
  const button = find("#full-screen")
  button.hidden = !document.fullscreenEnabled
  button.onclick = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement
          .requestFullscreen()
          .catch(() => warn("action", "This browser does not allow full screen here."))
  document.onfullscreenchange = () => setPressed(button, !!document.fullscreenElement)
}

/** What Help says to reach by holding a button at power-on. */
export function setUpPowerOnButtons(
  simulator: Simulator,
  menu: Menu,
  chosenHandheld: () => PageHandheld,
): void {
  const switchOnHolding = (button: Button): void => {
    simulator.restart(chosenHandheld(), chosenHandheld().allSaves(), button)
    menu.show(false)
  }
  find("#contrast").onclick = () => switchOnHolding("up")
  find("#self-test").onclick = () => switchOnHolding("down")
}

export function setUpSecondHandheld(simulator: Simulator, menu: Menu): void {
  const second = find("#second")
  function setTwo(two: boolean): void {
    simulator.setSecondHandheld(two)
    setPressed(second, two)
    for (const part of ["#cable-bar", "#keys-for-two", "#whose"]) find(part).hidden = !two
    find("#keys-for-one").hidden = two
  }
  second.onclick = () => {
    setTwo(simulator.handhelds.length === 1)
    writeStored("handhelds", String(simulator.handhelds.length))
    menu.show(false)
  }
  if (readStored("handhelds") === "2" && "link" in document.documentElement.dataset) setTwo(true)

  const cable = find("#cable")
  cable.onclick = () => {
    const unplugged = find("#cable-bar").classList.toggle("unplugged")
    simulator.setPlugged(!unplugged)
    cable.textContent = unplugged ? "Plug in the cable" : "Pull out the cable"
  }
}
