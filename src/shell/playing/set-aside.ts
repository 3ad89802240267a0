import { unload } from "./load-ahead"
import { Progress } from "./progress"

// A match can start over another game's menu or pause, and needs the heap that the game holds.

let visited: Progress
/** As text, a state takes a third of the heap. */
let stateText: string

/** Names the game whose menus are open, or none. */
export function markVisited(progress?: Progress): void {
  visited = progress
}

export function setGameAside(): void {
  if (!visited) return
  unload(visited)
  stateText = JSON.stringify(visited.state)
  visited.state = visited.picture = undefined
}

export function takeGameBack(): void {
  if (visited) visited.state = JSON.parse(stateText)
  stateText = undefined
}
