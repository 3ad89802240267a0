import type { Handheld } from "../../sim/host/handheld"
import { parseKeys, playKeys } from "../../sim/host/key-script"
import { showsText } from "./read-screen"

// Works a handheld as a player does: by reading the screen and pressing buttons.

const MOST_ITEMS = 16
const MOST_SCREENS_DEEP = 80

export function press(handheld: Handheld, script: string): void {
  playKeys(parseKeys(script), [handheld])
}

export function isHome({ frame }: Pick<Handheld, "frame">): boolean {
  return showsText(frame, "^", "tiny") && showsText(frame, "SELECT>", "tiny")
}

/** Moves down to a menu's item, or to a home screen by its title, and selects it. */
export function pick(handheld: Handheld, item: string): void {
  for (let tries = 0; tries < MOST_ITEMS; tries++) {
    const isThere = showsText(handheld.frame, item, isHome(handheld) ? "bold" : "inverse")
    press(handheld, isThere ? "right wait:300" : "down")
    if (isThere) return
  }
  throw new Error(`no "${item}" to pick on\n${handheld.frame.toString()}`)
}

/** Finds the home screen from wherever the handheld is, or throws: that would be a dead end. */
export function goHome(handheld: Handheld): void {
  const shows = (text: string, font: string): boolean => showsText(handheld.frame, text, font)
  press(handheld, "wait:600")
  for (let tries = 0; tries < MOST_SCREENS_DEEP; tries++) {
    if (isHome(handheld)) return
    if (shows("Paused", "bold") && shows("<PLAY", "tiny")) pick(handheld, "Quit")
    else if (shows("Login", "bold")) pick(handheld, "Play as guest")
    else if (shows("<LOG OUT", "tiny")) pick(handheld, "Proceed")
    else if (shows("Discard note?", "bold")) pick(handheld, "Yes")
    else if (shows("End the match?", "text")) press(handheld, "right wait:600")
    else press(handheld, "pause wait:600")
  }
  throw new Error(`a dead end:\n${handheld.frame.toString()}`)
}
