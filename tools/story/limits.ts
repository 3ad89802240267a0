/** What a story may take, in bytes. The limits on one turn are in src/games/story. */
export const STORY_LIMITS = { source: 2_000_000, flash: 900_000, save: 200 }

export const count = (number: number): string => number.toLocaleString("en")
