import { Game, Wait } from "../core/contract"
import { Key } from "../core/machine"
import { HostedGame } from "../core/released-game"
import { useReplayFormat } from "../core/replay-format"

// Where 2048's saved state has its win, its dice, and the position before the last move.
const WIN = 2
const DICE = 3
const PREVIOUS = 20
const FRESH_WIN = 1
/** From a move to its judging. */
const SLIDE_AND_LOOK_MS = 700

/** Plays a game as the shell did that recorded an older format of replay, so that it keeps its moves. */
export function playAsFormat(format: number, game: HostedGame): void {
  useReplayFormat(format)
  if (format > 1) return
  game.startsAtOnce = true
  if (game.id === "2048") putOffTheWin(game)
}

/** In format 1, each move put off the win's screen, and Undo could bring it back. */
function putOffTheWin(game: Game): void {
  const { press, save, load } = game
  game.press = (key: Key): Wait => {
    const dice = save()[DICE]
    const wait = press(key)
    const state = save()
    if (state[WIN] !== FRESH_WIN || state[DICE] === dice) return wait
    load(state)
    return SLIDE_AND_LOOK_MS
  }
  game.undo = (): number[] | undefined => {
    const state = save()
    return state.length > PREVIOUS ? [state[0], ...state.slice(PREVIOUS)] : undefined
  }
}
