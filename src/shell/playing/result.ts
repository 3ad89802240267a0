import { Game, Outcome, round } from "../../core/game"
import { Key } from "../../core/machine"
import { TEXT_FONT } from "../../generated/fonts"
import { THE_END } from "../../generated/sprites"
import { WIN_TUNE } from "../../generated/tunes"
import { BODY_TOP, CENTRE, drawFrame } from "../../ui/frame"
import { ignorePresses, Input, nextMenuInput } from "../../ui/input"
import { playTune } from "../../ui/sound"
import { drawSprite } from "../../ui/sprite"
import { Align, drawText } from "../../ui/text"
import { drawScoreRow } from "./scores"

/** So that a turn which came too late does not dismiss the screen. */
const DEAF_MS = 500

/** The win or game-over screen. Returns whether the player wants to play on. */
export async function showResult(game: Game): Promise<boolean> {
  const isRecord = round.score > round.best
  const title = round.outcome === Outcome.Lost ? "Game over" : "You win!"
  if (!game.isStory && (isRecord || round.outcome !== Outcome.Lost)) playTune(WIN_TUNE)

  let input: Input
  while (input !== Key.Left && input !== Key.Right) {
    const onward = round.outcome === Outcome.Milestone ? "KEEP GOING" : "NEW GAME"
    drawFrame(game.isStory ? game.title : title, "MENU", onward)
    if (game.isStory) drawSprite(THE_END, 0, BODY_TOP)
    else {
      drawScoreRow(0, "Score", round.score)
      drawScoreRow(1, "Top", Math.max(round.best, round.score))
      if (isRecord) drawText("New top score!", CENTRE, BODY_TOP + 22, TEXT_FONT, Align.Centre)
    }
    if (input === undefined) await ignorePresses(DEAF_MS)
    input = await nextMenuInput()
  }
  return input === Key.Right
}
