import { Game, Outcome, playing, Rival } from "../../core/contract"
import { Key } from "../../core/machine"
import { WIN_TUNE } from "../../generated/tunes"
import { drawFrame } from "../../ui/frame"
import { ignorePresses, ignoreStrayPresses, nextMenuInput } from "../../ui/input"
import { celebrate } from "../../ui/motion"
import { breathe } from "../../ui/screen"
import { playTune } from "../../ui/sound"
import { drawScoreRow } from "./scores"

// How a round of a match ended, and all its rounds so far. A tally is one number, so that a paused
// match keeps it in place of a score:
//   | the second player's wins (10 bits) | the first player's (10 bits) | rounds (10 bits) |
const COUNT_BITS = 10
const COUNT_MASK = 1023

/** A round's last picture stays on the screen this long. */
const ENDING_MS = 1000
/** Past the longest name, and short of a team's score. */
const FIREWORK_LEFT = 49

export function roundsIn(tally: number): number {
  return tally & COUNT_MASK
}

function winsIn(tally: number, side: number): number {
  return (tally >> (COUNT_BITS << side)) & COUNT_MASK
}

/** Adds the round that has just ended. */
export function countRound(tally: number): number {
  const winner = playing.outcome - Outcome.FirstWon
  playing.round += 1
  return tally + 1 + (winner >> 1 ? 0 : 1 << (COUNT_BITS << winner))
}

export function summaryOf(tally: number): string {
  if (playing.best) return `Top score: ${playing.best}`
  return `Won ${winsIn(tally, playing.side)}, lost ${winsIn(tally, 1 - playing.side)}.`
}

export async function showEnding(game: Game): Promise<void> {
  await game.draw(false)
  await ignorePresses(ENDING_MS)
}

/** Returns whether the player wants a rematch. Leaving takes a yes from `confirm`, if there is one. */
export async function showTally(
  tally: number,
  rival: string,
  confirm?: () => Promise<boolean>,
): Promise<boolean> {
  const { outcome, score, side, round } = playing
  const winner = outcome - Outcome.FirstWon
  const wins = winsIn(tally, side)
  const losses = winsIn(tally, 1 - side)
  let rows: (string | number)[] = ["You", wins, rival, losses, "Draws", round - wins - losses]
  let isWin = winner === side
  let title = isWin ? "You win!" : "You lose"
  if (playing.rival === Rival.Person) {
    rows[0] = "Player 1"
    rows[2] = "Player 2"
    title = `Player ${winner + 1} wins`
    isWin = outcome !== Outcome.Draw
  }
  if (outcome === Outcome.Draw) title = "Draw"
  else if (winner < 0) {
    title = outcome === Outcome.Lost ? "Game over" : "You win!"
    isWin = score > playing.best || outcome !== Outcome.Lost
    playing.best = Math.max(playing.best, score)
    rows = ["Score", score, "Top", playing.best, "Rounds", round]
  }

  if (isWin) playTune(WIN_TUNE)
  ignoreStrayPresses()
  while (true) {
    drawFrame(title, "LEAVE", "REMATCH")
    await breathe()
    for (let at = 0; at < rows.length; at += 2) {
      drawScoreRow(at >> 1, rows[at] as string, rows[at + 1] as number)
    }
    if (isWin) await celebrate(FIREWORK_LEFT, "LEAVE", "REMATCH")
    isWin = false
    const input = await nextMenuInput()
    if (input === Key.Right) return true
    if (input === Key.Left && (!confirm || (await confirm()))) return false
  }
}
