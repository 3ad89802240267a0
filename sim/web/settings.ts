import type { Desk } from "./desk"
import { choose, create, find, setPressed } from "./dom"
import { warn } from "./notices"
import { cssColour, type Palette, PALETTES } from "./palettes"
import { Speaker } from "./speaker"
import { readStored, writeStored } from "./storage"

// The buttons that change the page itself.

/** Returns a function that gives the chosen palette. */
export function offerPalettes(): () => Palette {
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

export function offerSound(): Speaker {
  const button = find("#sound")
  const speaker = new Speaker(readStored("sound") !== "off")
  setPressed(button, speaker.on)
  button.onclick = () => {
    setPressed(button, (speaker.on = !speaker.on))
    writeStored("sound", speaker.on ? "on" : "off")
  }
  return speaker
}

export function offerFullScreen(): void {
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

/** Where the tools cover the handheld, opening them pauses the game. */
export function offerMenu(desk: Desk): void {
  find("#menu").onclick = ({ currentTarget }) => {
    const opens = (currentTarget as Element).getAttribute("aria-expanded") === "false"
    showMenu(opens)
    if (opens) desk.putDown()
  }
}

export function showMenu(open: boolean): void {
  find("#menu").setAttribute("aria-expanded", String(open))
}

export function offerSecondHandheld(desk: Desk): void {
  const second = find("#second")
  second.onclick = () => {
    const two = desk.seats.length === 1
    desk.setSecondHandheld(two)
    setPressed(second, two)
    for (const part of ["#cable-bar", "#keys-for-two", "#whose"]) find(part).hidden = !two
    find("#keys-for-one").hidden = two
    showMenu(false)
  }

  const cable = find("#cable")
  cable.onclick = () => {
    const unplugged = find("#cable-bar").classList.toggle("unplugged")
    desk.setPlugged(!unplugged)
    cable.textContent = unplugged ? "Plug in the cable" : "Pull out the cable"
  }
}
