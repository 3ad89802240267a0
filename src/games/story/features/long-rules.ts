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
