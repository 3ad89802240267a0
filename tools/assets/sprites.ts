import { quote, UserError } from "../../sim/errors"
import { SCREEN_HEIGHT, SCREEN_WIDTH } from "../../src/core/machine"
import { type Drawing, packColumns, readSheet } from "./sheet"

/** A sprite as src/ui/sprite.ts draws it: width, height, then each frame's pixels. */
export function packSprite(frames: Drawing[]): Uint8Array {
  return Uint8Array.from([frames[0][0].length, frames[0].length, ...frames.flatMap(packColumns)])
}

/** The sprites in some files, by name. A name that comes again in one file adds frames. */
export function readSprites(files: string[]): Map<string, Uint8Array> {
  const sprites = new Map<string, { file: string; frames: Drawing[] }>()
  for (const file of files) {
    for (const { names, drawings, place } of readSheet(file)) {
      const name = names.join(" ")
      const fail = (problem: string): never => {
        throw new UserError(`${place}: the sprite ${quote(name)} ${problem}`)
      }
      if (!/^[a-z][a-z0-9-]*$/.test(name)) fail("needs a name of small letters, digits and dashes.")
      const sprite = sprites.get(name) ?? { file, frames: [] }
      if (sprite.file !== file) fail("is in another file too. Rename one.")
      sprite.frames.push(...drawings)
      const sizes = new Set(sprite.frames.map((frame) => `${frame[0].length}×${frame.length}`))
      if (sizes.size > 1) fail(`has frames of ${[...sizes].join(" and ")}. Make them one size.`)
      if (drawings[0][0].length > SCREEN_WIDTH || drawings[0].length > SCREEN_HEIGHT) {
        fail(`is larger than the screen. Keep it within ${SCREEN_WIDTH}×${SCREEN_HEIGHT}.`)
      }
      sprites.set(name, sprite)
    }
  }
  return new Map([...sprites].map(([name, { frames }]) => [name, packSprite(frames)]))
}
