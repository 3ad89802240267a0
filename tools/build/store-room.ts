import { existsSync } from "node:fs"
import { join } from "node:path"
import { SAVES_ROOM, storedSize } from "../../lib/saves/flash-store"
import { LISTINGS_A_RECORD } from "../../src/core/keys"
import { NOTE_BYTES, NOTE_COUNT } from "../../src/core/notes"
import { readText } from "../files"
import { deviceFiles, type GameSource, isStock, MAX_ID } from "../games/source"
import { builtInGames, MANIFEST, type Project } from "../project"
import { builtStories } from "../story/built"
import { storyName } from "../story/cover"
import { count } from "../story/limits"
import { countScoreTables } from "./score-tables"

// The most that the saves of what is built in can take, with every field at its largest.
// docs/saves.md describes the records.

const PLAYERS = 5
const RECORD_HEADER = 5
const MAX_PAYLOAD = 212

/** The largest payloads of the shell's own records and of their parts, in bytes. */
export const LARGEST = {
  prefs: 13,
  player: 43,
  storyHeader: 8,
  kept: 43,
  catalogueHeader: 15,
  listing: MAX_ID + 9,
}

/** The largest payloads of a game's records, and how many tables of top scores it has. */
interface GameRecords {
  paused: number
  scores: number
  tables: number
  kept?: number
}

/** A stock game's folder may give these in largest-saves.json, by id. Tests hold it to them. */
export function knownRecords(id: string, game: GameSource): GameRecords | undefined {
  const file = join(game.folder, "largest-saves.json")
  if (!isStock(game) || !existsSync(file)) return undefined
  return (JSON.parse(readText(file)) as Record<string, GameRecords>)[id]
}

/** Three scores of ten digits, each with a name of eight letters. */
const ANY_SCORES = 67
/** For an option whose values are made as the game runs. */
const ASSUMED_TABLES = 4

function room(records: number, payload: number): number {
  return records * storedSize(RECORD_HEADER + payload)
}

function gameRoom(id: string, game: GameSource): number {
  const mentions = (word: RegExp): boolean =>
    deviceFiles(game.folder).some((file) => word.test(readText(join(game.folder, file))))
  const {
    paused,
    scores,
    tables,
    kept = LARGEST.kept,
  } = knownRecords(id, game) ?? {
    paused: MAX_PAYLOAD,
    scores: ANY_SCORES,
    tables: countScoreTables(game.folder) ?? ASSUMED_TABLES,
  }
  const keepers = mentions(/\bkeeps\s*[:,]/) ? PLAYERS : 0
  return room(PLAYERS, paused) + room(tables, scores) + room(keepers, kept)
}

/** A story may be listed under two names: its own, and the one that version 1.0 gave it. */
function catalogueRoom(project: Project): number {
  const listings = [
    ...[...builtInGames(project)].map(([id, game]) =>
      isStock(game) ? LARGEST.listing - MAX_ID + id.length : LARGEST.listing,
    ),
    ...Array<number>(2 * project.stories.length).fill(LARGEST.listing),
  ]
  let bytes = 0
  while (listings.length) {
    const part = listings.splice(0, LISTINGS_A_RECORD)
    bytes += room(
      1,
      part.reduce((sum, size) => sum + size, LARGEST.catalogueHeader),
    )
  }
  return bytes
}

/** The bytes of the store that the saves can take, and the share of each part that is optional. */
export function storeRoom(project: Project): {
  total: number
  parts: [string, number][]
} {
  const { stories, link, memories } = project
  const parts = [
    ...[...builtInGames(project)].map(([id, game]): [string, number] => [id, gameRoom(id, game)]),
    ...builtStories(stories).stories.map(({ worstSaveBytes }, index): [string, number] => [
      storyName(stories[index]),
      room(PLAYERS, LARGEST.storyHeader + worstSaveBytes),
    ]),
  ]
  if (link && memories) parts.push(["the cable's notes", room(NOTE_COUNT, NOTE_BYTES)])
  // A record's new copy is written before its old one is freed.
  const spare = room(1, MAX_PAYLOAD)
  const shell =
    room(1, LARGEST.prefs) + room(PLAYERS, LARGEST.player) + catalogueRoom(project) + spare
  const total = parts.reduce((sum, [, bytes]) => sum + bytes, shell)
  return { total, parts: parts.sort((a, b) => b[1] - a[1]) }
}

export function storeWarnings(project: Project): string[] {
  const { total, parts } = storeRoom(project)
  if (total <= SAVES_ROOM) return []
  const shares = parts.map(([name, bytes]) => `${name} ${count(bytes)}`).join(", ")
  // These take room though the manifest does not list them.
  const unlisted = project.link ? [...project.linkGames.keys()] : []
  const setting = JSON.stringify(Object.fromEntries(unlisted.map((id) => [id, false])))
  const example = unlisted.length ? `, as "link": ${setting} does` : ""
  return [
    `the saves can outgrow the store: five players' can take ${count(total)} bytes of its ` +
      `${count(SAVES_ROOM)} (${shares}). Players would then have to delete some in Settings. ` +
      `To rule that out, build in less in ${MANIFEST}${example}.`,
  ]
}
