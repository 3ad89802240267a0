/**
 * A replay's presses make the same moves only under the timing and the menus that it was recorded
 * with, so the shell keeps those of each older format. On a board this never changes.
 *
 * 1  A new game starts at once, and a screen that comes unasked ignores presses for a fixed time.
 * 2  Labels show at once, Right agrees to give up a game, and the still second takes every press.
 *    The top score is read at each start, and no page of text is set ahead.
 * 3  Today's.
 */
export let replayFormat = 3

export function useReplayFormat(format: number): void {
  replayFormat = format
}
