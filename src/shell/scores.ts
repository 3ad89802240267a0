import { Game } from "../core/game"
import { Key, SCREEN_WIDTH } from "../core/machine"
import { TEXT_FONT } from "../generated/fonts"
import { BODY_TOP, drawFrame } from "../ui/frame"
import { nextMenuInput } from "../ui/input"
import { Align, drawText } from "../ui/text"
import { player } from "./players"
import { readJson, writeJson } from "./records"

const PLACES = 3

type TopScore = [score: number, name: string]

/** Best first. */
export async function readScores(game: Game, table: number): Promise<TopScore[]> {
  return (await readJson<TopScore[]>("s" + table + game.id)) ?? []
}

/** Enters the player's score, if it earns a place. */
export async function enterScore(game: Game, table: number, score: number): Promise<void> {
  if (score <= 0) return
  const scores = await readScores(game, table)
  let place = 0
  while (scores[place]?.[0] >= score) place += 1
  if (place >= PLACES) return
  scores.insert(place, 1)
  scores[place] = [score, player.name]
  await writeJson("s" + table + game.id, scores.slice(0, PLACES))
}

export async function showScores(game: Game, table: number): Promise<void> {
  const scores = await readScores(game, table)
  const option = game.options?.[0]
  while (true) {
    drawFrame(option?.ownScores ? "Top: " + option.values[table] : "Top scores", "BACK", "OK")
    for (let place = 0; place < PLACES; place += 1) {
      drawScoreRow(place, scores[place]?.[1] ?? "-", scores[place]?.[0] ?? 0)
    }
    const input = await nextMenuInput()
    if (input === Key.Left || input === Key.Right) return
  }
}

export function drawScoreRow(row: number, label: string, score: number): void {
  const y = BODY_TOP + 2 + row * 10
  drawText(label, 1, y)
  drawText(" " + score, SCREEN_WIDTH, y, TEXT_FONT, Align.Right)
}
