import { readdirSync } from "node:fs"
import { dirname, join } from "node:path"
import { quote, UserError } from "../../lib/errors"
import { Op } from "../../src/games/story/table-rules"
import { plainName, stemOf } from "../assets/names"
import { readSprites } from "../assets/sprites"
import { checkTableSize } from "../assets/table-size"
import { findTune, readTunes, SHORTEN_TUNE } from "../assets/tunes"
import { listFiles, readText } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { u16 } from "./linker"

/** A page's five lines, and the room that the home menu has for an icon. */
const MAX_SIZES = { picture: [84, 40], icon: [76, 31] }
/** The handheld copies a story's tune into its heap to play it. */
const MAX_TUNE_BYTES = 12_000

export interface Media {
  op: Op.Picture | Op.Tune
  bytes: Uint8Array
}

/** Splits a tag such as `picture: door` into its key, in small letters, and its value. */
export function parseTag(tag: string): [string, string] {
  const [, key = "", value = ""] = /^\s*(\w+)\s*:(.*)$/s.exec(tag) ?? []
  return [key.toLowerCase(), value.trim()]
}

/**
 * The picture or tune that a tag names. Any other tag is the author's own business.
 * Without a `story` to look beside, it is one of the stock ones.
 */
export function mediaOfTag(
  tag: string,
  story: string | undefined,
  place: string,
): Media | undefined {
  const [key, name] = parseTag(tag)
  if (key === "picture") return { op: Op.Picture, bytes: findPicture(key, name, story, place) }
  if (key !== "tune") return undefined
  const notes =
    (story ? findTune(dirname(story), name) : undefined) ??
    pick(readTunes(), key, name, ".rtttl", place)
  checkTableSize(`${place}: the tune ${quote(name)}`, notes.length, MAX_TUNE_BYTES, SHORTEN_TUNE)
  return { op: Op.Tune, bytes: Uint8Array.of(...u16(notes.length), ...notes) }
}

/** A picture as a sprite of one frame: from NAME.txt beside the story, or from assets/pictures. */
export function findPicture(
  use: keyof typeof MAX_SIZES,
  name: string,
  story: string | undefined,
  place: string,
): Uint8Array {
  const folder = join(PACKAGE_ROOT, "assets/pictures")
  const own = story && pictureBeside(story, name)
  const files = own ? [own] : listFiles(folder, ".txt").map((file) => join(folder, file))
  const sprite = pick(readSprites(files), "picture", name, ".txt", place)
  const [width, height] = sprite
  const [maxWidth, maxHeight] = MAX_SIZES[use]
  if (width > maxWidth || height > maxHeight) {
    throw new UserError(
      `${place}: the ${use} ${quote(name)} is ${width}×${height}. Keep it within ${maxWidth}×${maxHeight}.`,
    )
  }
  return sprite.slice(0, 2 + width * Math.ceil(height / 8))
}

/** A text file of that name may also be a tune, which has no `=` line. */
function pictureBeside(story: string, name: string): string | undefined {
  const folder = dirname(story)
  return readdirSync(folder)
    .filter((file) => /\.txt$/i.test(file) && plainName(stemOf(file)) === plainName(name))
    .sort((a, b) => Number(stemOf(b) === name) - Number(stemOf(a) === name))
    .map((file) => join(folder, file))
    .find((file) => /^\s*=/m.test(readText(file)))
}

function pick(
  all: Map<string, Uint8Array>,
  kind: string,
  name: string,
  ending: string,
  place: string,
): Uint8Array {
  const found = [...all].find(([known]) => plainName(known) === plainName(name))?.[1]
  if (found) return found
  throw new UserError(
    `${place}: there is no ${kind} ${quote(name)}. ` +
      `Put it in ${quote(name + ending)} beside the story, or use one of ${[...all.keys()].join(", ")}.`,
  )
}
