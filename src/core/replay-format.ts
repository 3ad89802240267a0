/**
 * A replay of format 1 was recorded on a shell with other manners, and its presses make the same
 * moves only under those. The simulator sets this for one; on a board it is always false.
 */
export let replaysFormatOne = false

export function keepToFormatOne(): void {
  replaysFormatOne = true
}
