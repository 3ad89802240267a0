// Input, as the rest of the handheld uses it. Each file of input/ has one part of the work.
import { pending } from "./input/queue"
import { Input } from "./input/signals"

export * from "./input/buttons"
export { awakeSince, putOffSleep } from "./input/idle"
export * from "./input/menus"
export { checkForNews } from "./input/queue"
export * from "./input/signals"
export * from "./input/waiting"

// Games that import this file directly may use the names that these were released under.
export { ignoreStrayPresses as letHandsRest, pauseGame as putGameDown } from "./input/buttons"

/** What has been pressed, and not yet acted on. */
export function unreadPresses(): Input[] {
  return pending
}
