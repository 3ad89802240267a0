import { Story, Turn } from "../rules"
import { Op, twoBytes } from "../table-rules"

/**
 * For a story that is too long for one table. Its code is cut into `tables`, and the first table
 * has a FarJump for each place instead. Code that leads to another table ends in a FarJump too.
 */
export function withCodeTables(story: Story, tables: Buffer[]): Story {
  story.extras[Op.FarJump] = (turn: Turn, index: number): void => {
    turn.address = twoBytes(turn.table, turn.address)
    turn.table = tables[index]
  }
  return story
}

/** Until some story sets this, the build leaves out the code that asks for it. */
export let hasMediaTables: boolean

/**
 * For a story whose pictures and tunes are too many for its first table. They are in `tables`, and in
 * the first each has three bytes: its table's number, and its address there.
 */
export function withMediaTables(story: Story, tables: Buffer[]): Story {
  hasMediaTables = true
  story.mediaTables = tables
  return story
}

/** The table that holds a picture or a tune, from its address in the first. */
export function tableOfMedia(story: Story, at: number): Buffer {
  return hasMediaTables && story.mediaTables ? story.mediaTables[story.table[at]] : story.table
}

/** Its address in that table. */
export function addressOfMedia(story: Story, at: number): number {
  return hasMediaTables && story.mediaTables ? twoBytes(story.table, at + 1) : at
}
