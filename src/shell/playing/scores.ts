import { Game } from "../../core/contract"
import { scoresKey } from "../../core/keys"
import { Key, SCREEN_WIDTH } from "../../core/machine"
import { TEXT_FONT } from "../../generated/fonts"
import { BODY_TOP, drawFooter, drawFrame } from "../../ui/frame"
import { nextMenuInput } from "../../ui/input"
import { scroll } from "../../ui/menu"
import { Align, drawText } from "../../ui/text"
import { player } from "../players/players"
import { readJson } from "../storage/records"
import { saveJson } from "../storage/saving"

const PLACES = 3

/** A score and a name for each place, best first, in one flat list. */
export type Scores = (number | string)[]

export async function readScores(game: Game, table: number): Promise<Scores> {
  return (await readJson<Scores>(scoresKey(table, game.id))) ?? []
}

export function bestOf(scores: Scores): number {
  return (scores[0] as number) ?? 0
}

/** Enters the player's score, if it earns a place. */
export async function enterScore(game: Game, table: number, score: number): Promise<void> {
  if (score <= 0) return
  const scores = await readScores(game, table)
  let at = 0
  while ((scores[at] as number) >= score) at += 2
  if (at >= 2 * PLACES) return
  const entered = [...scores.slice(0, at), score, player.name, ...scores.slice(at, 2 * PLACES - 2)]
  await saveJson(scoresKey(table, game.id), entered)
}

/** `scores` are those of `table`. Where each value of an option has its own, Up and Down go through them. */
export async function showScores(game: Game, table: number, scores: Scores): Promise<void> {
  const first = game.options?.[0]
  const tables = first?.ownScores ? first.values : undefined
  while (true) {
    drawFrame(tables ? "Top: " + tables[table] : "Top scores", "", "")
    drawFooter("BACK", "OK", !!tables)
    for (let place = 0; place < PLACES; place += 1) {
      const name = scores[2 * place + 1] as string
      drawScoreRow(place, name ?? "-", (scores[2 * place] as number) ?? 0)
    }
    const input = await nextMenuInput()
    if (input === Key.Left || input === Key.Right) return
    if (!tables) continue
    table = scroll(table, input, tables.length)
    scores = await readScores(game, table)
  }
}

export function drawScoreRow(row: number, label: string, score: number): void {
  const y = BODY_TOP + 2 + row * 10
  drawText(label, 1, y)
  drawText(" " + score, SCREEN_WIDTH, y, TEXT_FONT, Align.Right)
}
