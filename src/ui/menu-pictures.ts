import { Image } from "@devicescript/graphics"
import { screen } from "./screen"

// Going back to a menu shows its last picture, which takes a quarter of the time of drawing it.

interface MenuPicture {
  /** What it shows but for its title. */
  content: string
  /** The first row in view. */
  top: number
  picture: Image
}

/** Menus go no deeper. Each picture takes 700 bytes of heap. */
const MOST_KEPT = 3

/** By title. */
export let menuPictures: Record<string, MenuPicture> = {}

export function keepMenuPicture(title: string, content: string, top: number): void {
  delete menuPictures[title]
  const titles = Object.keys(menuPictures)
  if (titles.length === MOST_KEPT) delete menuPictures[titles[0]]
  menuPictures[title] = { content, top, picture: screen.clone() }
}

export function dropMenuPictures(): void {
  menuPictures = {}
}
