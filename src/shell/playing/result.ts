import { Game, Outcome, playing } from "../../core/contract"
import { Key } from "../../core/machine"
import { replayFormat } from "../../core/replay-format"
import { TEXT_FONT } from "../../generated/fonts"
import { THE_END } from "../../generated/sprites"
import { WIN_TUNE } from "../../generated/tunes"
import { BODY_TOP, CENTRE, drawFrame } from "../../ui/frame"
import { Input, ignoreStrayPresses, nextMenuInput } from "../../ui/input"
import { celebrate } from "../../ui/motion"
import { playTune } from "../../ui/sound"
import { drawSprite } from "../../ui/sprite"
import { Align, drawText } from "../../ui/text"
import { drawScoreRow } from "./scores"

/** Between the rows' labels and their numbers. */
const FIREWORK_LEFT = 28

/** The win or game-over screen. Returns whether the player wants to play on. */
export async function showResult(game: Game): Promise<boolean> {
  const isMilestone = playing.outcome === Outcome.Milestone
  const isLost = playing.outcome === Outcome.Lost
  // A score enters the table when its game ends, which a milestone does not.
  const isRecord = !isMilestone && playing.score > playing.best
  const onward = isMilestone ? "KEEP GOING" : "NEW GAME"
  let celebrates = !game.unscored && (isRecord || !isLost)
  if (celebrates) playTune(WIN_TUNE)

  ignoreStrayPresses()
  let input: Input
  while (input !== Key.Left && input !== Key.Right) {
    const title = isLost ? "Game over" : "You win!"
    drawFrame(game.unscored ? game.title : title, "MENU", onward)
    if (game.unscored) drawSprite(THE_END, 0, BODY_TOP)
    else {
      drawScoreRow(0, "Score", playing.score)
      drawScoreRow(1, "Top", Math.max(playing.score, playing.best))
      const remark = isRecord ? "New top score!" : "Well played!"
      if (isRecord || isMilestone) drawText(remark, CENTRE, BODY_TOP + 22, TEXT_FONT, Align.Centre)
    }
    // A press that ends an animation is read a millisecond later, which an old replay did not know.
    if (celebrates && replayFormat > 1) await celebrate(FIREWORK_LEFT, "MENU", onward)
    celebrates = false
    input = await nextMenuInput()
  }
  return input === Key.Right
}
