import { Image } from "@devicescript/graphics"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../core/machine"
import { screen } from "../../ui/screen"
import { transfer } from "./i2c"

// An SH1106 takes only pages: rows of bytes, each eight pixels tall. Its memory is 132 wide.

const LEFT = (132 - SCREEN_WIDTH) / 2
const TOP_PAGE = 1
const MEMORY_PAGES = 8
const PAGES = SCREEN_HEIGHT / 8

/** Sets the page, and the column's low and high halves; data follows. */
const HEADER = hex`80b0 8000 8010 40`
const PAGE_AT = 1
const FIRST_PAGE = 0xb0
const HEADER_BYTES = 7

/** What the panel holds, page by page. */
const shown: Image[] = []
while (shown.length < PAGES) shown.push(Image.alloc(SCREEN_WIDTH, 8, 1))
let fresh = Image.alloc(SCREEN_WIDTH, 8, 1)

/** Sends each page that differs, from the first changed column to the last. */
export async function showPages(changed: Buffer): Promise<void> {
  const first = changed.indexOf(1)
  const count = changed.indexOf(1, 0, -SCREEN_WIDTH) + 1 - first
  const bytes = pageTransfer(LEFT + first, count)
  for (let page = 0; page < PAGES; page += 1) {
    fresh.drawImage(screen, 0, page * -8)
    const stale = shown[page]
    if (fresh.equals(stale)) continue
    bytes[PAGE_AT] = FIRST_PAGE + TOP_PAGE + page
    bytes.blitAt(HEADER_BYTES, fresh.buffer, first, count)
    shown[page] = fresh
    fresh = stale
    await transfer(bytes)
  }
}

/** Blanks a memory that is `width` wide. An SSD1306 takes this too, until it addresses vertically. */
export async function clearPages(width: number): Promise<void> {
  const bytes = pageTransfer(0, width)
  for (let page = 0; page < MEMORY_PAGES; page += 1) {
    bytes[PAGE_AT] = FIRST_PAGE + page
    await transfer(bytes)
  }
}

/** A header for any page, and room for `count` columns. */
function pageTransfer(column: number, count: number): Buffer {
  const bytes = Buffer.alloc(HEADER_BYTES + count)
  bytes.blitAt(0, HEADER, 0, HEADER_BYTES)
  bytes[3] = column & 15
  bytes[5] += column >> 4
  return bytes
}
