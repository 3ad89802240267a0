/** What a story may take, in bytes. The limits on one turn are in src/games/story. */
export const STORY_LIMITS = { source: 200_000, flash: 50_000, save: 190 }

export const count = (number: number): string => number.toLocaleString("en")
