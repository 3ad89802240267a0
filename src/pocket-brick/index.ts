// All that a game may import, and so all that is promised to its author: docs/pocket-brick.md.
export * from "./pure"
export * from "./art"
export { Image } from "@devicescript/graphics"
export { BOLD_FONT, TEXT_FONT, TINY_FONT } from "../generated/fonts"
export { drawRightLabel, FOOTER_TOP } from "../ui/frame"
export { breathe, changedColumns, clearScreen, forgetMarks, screen } from "../ui/screen"
export { think } from "../ui/thinking"
export { Align, drawLine, drawText, LINE_HEIGHT, textBytes } from "../ui/text"
