import { Image } from "@devicescript/graphics"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../core/machine"
import { screen } from "../../ui/screen"

// Page addressing, which every OLED controller has and is all that an SH1106 has. A page is a row
// of bytes, each eight pixels tall.

/** Sends `count` of `pixels`, from `first` on, to a page of the controller's memory. */
export type PageSender = (
  page: number,
  column: number,
  pixels: Buffer,
  first: number,
  count: number,
) => Promise<void>

/** An SH1106 has 132 columns, and its glass shows the middle 128. The others have 128. */
export const SH1106_COLUMNS = 132
export const GLASS_COLUMNS = 128

const TOP_PAGE = 1
const MEMORY_PAGES = 8
const PAGES = SCREEN_HEIGHT / 8

/** Blanks a memory that is `columns` wide. */
export async function clearPages(sendPage: PageSender, columns: number): Promise<void> {
  const blank = Buffer.alloc(columns)
  for (let page = 0; page < MEMORY_PAGES; page += 1) await sendPage(page, 0, blank, 0, columns)
}

/** A panel's `show`. It sends each page that differs, from the first changed column to the last. */
export function showByPages(
  sendPage: PageSender,
  columns: number,
): (changed: Buffer) => Promise<void> {
  const left = (columns - SCREEN_WIDTH) >> 1
  const shown: Image[] = []
  while (shown.length < PAGES) shown.push(Image.alloc(SCREEN_WIDTH, 8, 1))
  let fresh = Image.alloc(SCREEN_WIDTH, 8, 1)

  return async (changed: Buffer): Promise<void> => {
    const first = changed.indexOf(1)
    const count = changed.indexOf(1, 0, -SCREEN_WIDTH) + 1 - first
    for (let page = 0; page < PAGES; page += 1) {
      fresh.drawImage(screen, 0, page * -8)
      const stale = shown[page]
      if (fresh.equals(stale)) continue
      await sendPage(TOP_PAGE + page, left + first, fresh.buffer, first, count)
      shown[page] = fresh
      fresh = stale
    }
  }
}
