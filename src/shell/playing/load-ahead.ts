import { playing } from "../../core/contract"
import { Key } from "../../core/machine"
import { unreadPresses } from "../../ui/input"
import { breathe, forgetMarks, screen, useBreath } from "../../ui/screen"
import { drawWhole } from "./game-loop"
import { prepare } from "./play"
import { Progress } from "./progress"

/**
 * Loads and draws the paused game out of sight, while the cursor is on Continue. A full field, or
 * a story some pages after its last choice, takes longer than a press may.
 */
export async function loadAhead(progress: Progress): Promise<void> {
  const { game } = progress
  const shown = screen.clone()
  const usualBreath = breathe
  useBreath(async (): Promise<void> => {
    await usualBreath()
    // Any press but Continue is answered first.
    if ((unreadPresses()[0] ?? Key.Right) !== Key.Right) throw new Error("pressed")
  })
  try {
    playing.options = progress.options
    playing.kept = progress.kept.slice()
    await prepare(progress)
    const wait = game.load(progress.state)
    await drawWhole(game)
    progress.loaded = { wait, picture: screen.clone() }
  } catch {
    // If the game itself failed, Continue will fail in the same way, and say so.
    game.leave?.()
  }
  useBreath(usualBreath)
  screen.drawImage(shown, 0, 0)
  forgetMarks()
}

export function unload(progress: Progress): void {
  if (progress.loaded) progress.game.leave?.()
  progress.loaded = undefined
}
