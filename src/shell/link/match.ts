import { Ending, GameForTwo } from "../../core/link"
import { Kind, Phase, Presence } from "../../core/link-protocol"
import { Key } from "../../core/machine"
import { NAME_BYTES } from "../../core/notes"
import { WIN_TUNE } from "../../generated/tunes"
import { afterShowing } from "../../ui/chores"
import { drawFrame } from "../../ui/frame"
import { ignorePresses, ignoreStrayPresses, nextMenuInput } from "../../ui/input"
import { BACK, choose } from "../../ui/menu"
import { celebrate } from "../../ui/motion"
import { setPageAhead, showText } from "../../ui/pager"
import { breathe } from "../../ui/screen"
import { playTune } from "../../ui/sound"
import { remindOfBreak } from "../playing/reminder"
import { drawScoreRow } from "../playing/scores"
import { newSeed } from "../playing/seeds"
import { call, confirmLeaving, isOver, pickUp, withoutCalls } from "./conversation"
import { link, partnerName, presence, sendNow } from "./connection"
import { bothReady, playRound, READY_MS, useGame } from "./round"

/** The crash stays on the screen this long. */
const CRASH_MS = 1000
const SEED_BYTES = 4
/** Past the longest name, and short of a team's score. */
const FIREWORK_LEFT = 49
const CALLER = 0
const CALLED = 1

enum Row {
  Computer,
  Duel,
  Team,
  Help,
}

/** The menu of a game for two. */
export async function visitDuel(game: GameForTwo): Promise<void> {
  let row: number = presence() === Presence.Absent ? Row.Computer : Row.Duel
  while (true) {
    afterShowing(async (): Promise<void> => await setPageAhead(game.help))
    row = await choose(game.title, ["Vs computer", "Duel by cable", "Team by cable", "Help"], row)
    if (row === BACK) return
    if (row === Row.Help) await showText("Help", game.help)
    else {
      await withoutCalls(game.title, async (): Promise<string> => {
        if (row === Row.Computer) return await playMatch(game, newSeed(), false, CALLER, READY_MS)
        return await invite(game, row === Row.Team ? Kind.Team : Kind.Duel)
      })
      await remindOfBreak()
    }
  }
}

/** Invites the other player, and plays if they accept. Returns how it ended, to be shown. */
export async function invite(game: GameForTwo, kind: Kind, firstWait = READY_MS): Promise<string> {
  const seed = newSeed()
  const payload = Buffer.alloc(SEED_BYTES)
  payload.setAt(0, "i32", seed)
  if (!(await call(game.title, kind, payload))) return ""
  if (link.phase === Phase.Playing) {
    return await playMatch(game, seed, kind === Kind.Team, CALLER, firstWait)
  }
  if (link.phase !== Phase.Ringing) {
    return (
      partnerName() + (link.heardKind === Kind.Declined ? " says no thanks." : " did not answer.")
    )
  }
  // Two players who invite each other to the same game need not be asked.
  return link.heardKind === kind ? await join(game, firstWait) : ""
}

/** Accepts the game that is ringing, and plays it. Returns how it ended, to be shown. */
export async function join(game: GameForTwo, firstWait = READY_MS): Promise<string> {
  pickUp()
  link.accept()
  sendNow()
  const seed = link.heardBody.getAt(NAME_BYTES, "i32") | 0
  return await playMatch(game, seed, link.heardKind === Kind.Team, CALLED, firstWait)
}

/** Plays rounds until a player leaves. With no game on the cable, the rival is the computer. */
async function playMatch(
  game: GameForTwo,
  seed: number,
  isTeam: boolean,
  side: number,
  wait: number,
): Promise<string> {
  const isByCable = link.phase === Phase.Playing
  const rival = isByCable ? partnerName() : "Computer"
  /** The rounds so far, by Ending. */
  const tally = [0, 0, 0]
  let best = 0
  useGame(game, isByCable)
  while (true) {
    game.start(seed, isTeam, side)
    if (!(await playRound(wait))) break
    await ignorePresses(CRASH_MS)

    const ending = game.ending()
    const score = game.score()
    tally[ending] = tally[ending] + 1
    const isWin = isTeam ? score > best : ending === side
    if (isWin) playTune(WIN_TUNE)
    best = Math.max(best, score)
    const title = ending === Ending.Draw ? "Draw" : ending === side ? "You win!" : "You lose"
    const rows = isTeam
      ? ["Score", score, "Top", best, "Rounds", tally[Ending.Draw]]
      : ["You", tally[side], rival, tally[1 - side], "Draws", tally[Ending.Draw]]
    if (!(await showTally(isTeam ? "Game over" : title, rows, isWin))) break
    if (!(await bothReady("Rematch"))) break
    seed = (seed + 1) | 0
    wait = READY_MS
  }
  game.stop()
  if (!isOver()) return ""
  ignoreStrayPresses()
  const sum = isTeam ? `Top score: ${best}` : `Won ${tally[side]}, lost ${tally[1 - side]}.`
  return `${rival} has left.\n${sum}`
}

/** `rows` holds a label and a number for each row. Returns whether the player wants a rematch. */
async function showTally(
  title: string,
  rows: (string | number)[],
  isWin: boolean,
): Promise<boolean> {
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
    if (input === Key.Left && (await confirmLeaving())) return false
  }
}
