import { playing, Rival } from "../core/contract"
import { PLAYER_TAG } from "../generated/sprites"
import { drawSprite } from "./sprite"

/** The frames of PLAYER_TAG come in twos: waiting, and to move. */
enum Tag {
  PlayerOne = 0,
  You = 4,
  Computer = 6,
  Pal = 8,
}

/** Names a side of a game for two in 13×7 pixels, as white on black while it has the turn. */
export function drawPlayerTag(side: number, x: number, y: number): void {
  let tag = playing.rival === Rival.Link ? Tag.Pal : Tag.Computer
  if (side === playing.side) tag = Tag.You
  if (playing.rival === Rival.Person) tag = Tag.PlayerOne + 2 * side
  drawSprite(PLAYER_TAG, x, y, tag + +(side === playing.turn))
}
