import { millis } from "@devicescript/core"
import { Game, Outcome, round } from "../../core/game"
import { Key } from "../../core/machine"
import { Input, nextInput, Signal } from "../../ui/input"
import { breathe, clearScreen, forgetMarks } from "../../ui/screen"

/**
 * Feeds a game its presses and ticks, the first after `wait` ms or never if that is 0. Returns what
 * stopped it, or Signal.Due when it has an outcome. `onIdle` runs after a minute without a press.
 */
export async function runGame(
  game: Game,
  wait: number,
  onIdle: () => Promise<void>,
): Promise<Input> {
  // Ticks are timed from when they were due, not from when they ran, so that a game never drifts.
  let due = wait ? millis() + wait : Infinity
  let beforePress: number[]
  const isStory = game.isStory
  await drawWhole(game)
  while (true) {
    const input = await nextInput(due, isStory)
    if (input === Signal.Due) {
      wait = game.tick()
      due = wait ? Math.max(due + wait, millis()) : Infinity
    } else if (input === Signal.Idle) {
      await onIdle()
      await drawWhole(game)
    } else if (input < (isStory ? Key.Left : Signal.Pause)) {
      beforePress = game.save()
      wait = game.press(input as Key)
      if (wait) due = millis() + wait
    } else {
      if (input === Signal.PausePair && beforePress) game.load(beforePress)
      return input
    }
    if (round.outcome !== Outcome.Playing) return Signal.Due
    await game.draw(false)
  }
}

async function drawWhole(game: Game): Promise<void> {
  await breathe()
  clearScreen()
  await game.draw(true)
  forgetMarks()
}
