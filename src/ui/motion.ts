import { FIREWORK } from "../generated/sprites"
import { BODY_TOP, clearFooter, drawFooter } from "./frame"
import { isIgnoringPresses, isPressedWithin } from "./input"
import { drawSprite, frameCount } from "./sprite"

const FIREWORK_MS = 110

/**
 * Shows `count` frames, each for `ms`. A press ends it at once, and stays to be read by whatever
 * waits next. Returns whether it ran to its end.
 */
export async function animate(
  count: number,
  ms: number,
  draw: (frame: number) => void,
): Promise<boolean> {
  for (let frame = 0; frame < count; frame += 1) {
    draw(frame)
    if (await isPressedWithin(ms)) return false
  }
  return true
}

/** A rocket bursts, and leaves a cup. The labels show once a press counts. */
export async function celebrate(x: number, left?: string, right?: string): Promise<void> {
  await animate(frameCount(FIREWORK), FIREWORK_MS, (frame: number): void => {
    drawSprite(FIREWORK, x, BODY_TOP, frame)
    if (isIgnoringPresses()) clearFooter()
    else drawFooter(left, right)
  })
}
