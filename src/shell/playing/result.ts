import { Game, Outcome, playing } from "../../core/contract"
import { Key } from "../../core/machine"
import { TEXT_FONT } from "../../generated/fonts"
import { THE_END } from "../../generated/sprites"
import { WIN_TUNE } from "../../generated/tunes"
import { BODY_TOP, CENTRE, drawFrame } from "../../ui/frame"
import { Input, letHandsRest, nextMenuInput } from "../../ui/input"
import { playTune } from "../../ui/sound"
import { drawSprite } from "../../ui/sprite"
import { Align, drawText } from "../../ui/text"
import { drawScoreRow } from "./scores"

/** The win or game-over screen. Returns whether the player wants to play on. */
export async function showResult(game: Game): Promise<boolean> {
  // A score enters the table when its game ends, which a milestone does not.
  const isRecord = playing.outcome !== Outcome.Milestone && playing.score > playing.best
  const title = playing.outcome === Outcome.Lost ? "Game over" : "You win!"
  if (!game.unscored && (isRecord || playing.outcome !== Outcome.Lost)) playTune(WIN_TUNE)

  letHandsRest()
  let input: Input
  while (input !== Key.Left && input !== Key.Right) {
    const onward = playing.outcome === Outcome.Milestone ? "KEEP GOING" : "NEW GAME"
    drawFrame(game.unscored ? game.title : title, "MENU", onward)
    if (game.unscored) drawSprite(THE_END, 0, BODY_TOP)
    else {
      drawScoreRow(0, "Score", playing.score)
      drawScoreRow(1, "Top", isRecord ? playing.score : playing.best)
      if (isRecord) drawText("New top score!", CENTRE, BODY_TOP + 22, TEXT_FONT, Align.Centre)
    }
    input = await nextMenuInput()
  }
  return input === Key.Right
}
