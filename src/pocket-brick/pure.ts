// The part of "pocket-brick" that also runs on the desktop, for rules and their tests.
export { tileAt } from "../core/art-format"
export { Buttons, isHeld, NEVER, Outcome, playing, Rival } from "../core/contract"
export type { Game, GameOption, Wait } from "../core/contract"
export { Ending } from "../core/contract-for-two"
export type { GameForTwo } from "../core/contract-for-two"
export { Key, SCREEN_HEIGHT, SCREEN_WIDTH } from "../core/machine"
export { Random } from "../core/random"
