import { Key } from "../core/machine"
import { TINY_FONT } from "../generated/fonts"
import { BODY_HEIGHT, BODY_TOP, CENTRE, drawFrame, drawScrollBar, FOOTER_TOP } from "../ui/frame"
import { nextMenuInput } from "../ui/input"
import { BACK, scroll } from "../ui/menu"
import { drawSprite } from "../ui/sprite"
import { drawText } from "../ui/text"

export interface HomeItem {
  title: string
  icon: Buffer
}

/** The home menu, one item to a screen. Returns the index of the item chosen, or BACK. */
export async function chooseFromHome(items: HomeItem[], index: number): Promise<number> {
  while (true) {
    const { title, icon } = items[index]
    drawFrame(title, "BACK", "SELECT")
    // In the tiny font, ^ is a pair of arrows.
    drawText("^", CENTRE - 6, FOOTER_TOP, TINY_FONT)
    drawSprite(
      icon,
      CENTRE - 1 - (icon[0] >> 1),
      BODY_TOP + ((BODY_HEIGHT - 1 - (icon[1] & 63)) >> 1),
    )
    drawScrollBar(index, items.length - 1)

    const input = await nextMenuInput()
    if (input === Key.Right) return index
    if (input === Key.Left) return BACK
    index = scroll(index, input, items.length)
  }
}
