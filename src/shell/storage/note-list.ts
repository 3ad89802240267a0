/**
 * How each note starts, by place: undefined for a free one, null for one that a newer version holds.
 * It is kept because the firmware allows a read only every 20 ms. Whatever writes a note updates it.
 */
export const notePreviews: string[] = []
