import { Image } from "@devicescript/graphics"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../core/machine"
import { screen } from "../../ui/screen"
import { transfer } from "./i2c"

// An SH1106 takes only pages: rows of bytes, each eight pixels tall. Its memory is 132 wide.

const LEFT = (132 - SCREEN_WIDTH) / 2
const TOP_PAGE = 1
const PAGES = SCREEN_HEIGHT / 8

/** Sets the page, and the column's low and high halves; data follows. */
const HEADER = hex`80b0 8000 8010 40`
const HEADER_BYTES = 7

/** What the panel holds, page by page. */
const shown: Image[] = []
while (shown.length < PAGES) shown.push(Image.alloc(SCREEN_WIDTH, 8, 1))
let spare = Image.alloc(SCREEN_WIDTH, 8, 1)

/** Sends each page that differs, from the first changed column to the last. */
export async function showPages(changed: Buffer): Promise<void> {
  const first = changed.indexOf(1)
  const count = changed.indexOf(1, 0, -SCREEN_WIDTH) + 1 - first
  for (let page = 0; page < PAGES; page += 1) {
    const fresh = spare
    fresh.drawImage(screen, 0, page * -8)
    if (fresh.equals(shown[page])) continue
    spare = shown[page]
    shown[page] = fresh
    await writePage(TOP_PAGE + page, LEFT + first, fresh.buffer, first, count)
  }
}

/** An SSD1306 takes this too, until it is told to address vertically. */
export async function writePage(
  page: number,
  column: number,
  source: Buffer,
  from: number,
  count: number,
): Promise<void> {
  const bytes = Buffer.alloc(HEADER_BYTES + count)
  bytes.blitAt(0, HEADER, 0, HEADER_BYTES)
  bytes[1] += page
  bytes[3] = column & 15
  bytes[5] += column >> 4
  bytes.blitAt(HEADER_BYTES, source, from, count)
  await transfer(bytes)
}
