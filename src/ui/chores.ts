import { breathe, show } from "./screen"

// A save takes 10 to 90 ms, so the screen that answers a press goes first. The next press waits
// for the chores, and so always finds them done.

type Chore = () => Promise<unknown>

let chores: Chore[]
let visits = 0

/** Puts work off until the next menu, or the next game's first picture, is on the panel. */
export function afterShowing(chore: Chore): void {
  if (chores) chores.push(chore)
  else chores = [chore]
}

/** Returns whether a chore put up a screen of its own, as a save does that fails. */
export async function doChores(): Promise<boolean> {
  visits += 1
  if (!chores) return false
  const visit = visits
  const due = chores
  chores = undefined
  await show()
  for (const chore of due) {
    await breathe()
    await chore()
  }
  return visits !== visit
}
