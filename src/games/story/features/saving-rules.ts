import { Story } from "../rules"
import { Box, Tag, Value } from "../value-rules"

const OPS_A_VALUE = 70

function toNumbers(story: Story, values: Value[]): number[] {
  const numbers: number[] = []
  for (const value of values) {
    story.host.spend(OPS_A_VALUE)
    if (typeof value === "number") {
      if (value <= Tag.List && value >= Tag.Void) numbers.push(Tag.Number)
      numbers.push(value)
    } else if (typeof value === "object") {
      numbers.push(value.tag)
      value.save(numbers)
    } else numbers.push(value === undefined ? Tag.Void : Tag.False + +value)
  }
  return numbers
}

function toValues(story: Story, numbers: number[]): Value[] {
  const loaders = story.loaders ?? []
  const values: Value[] = []
  let at = 0
  const next = (): number => {
    story.host.spend(OPS_A_VALUE)
    return numbers[at++]
  }
  while (at < numbers.length) {
    const tag = next()
    if (tag > Tag.List || tag < Tag.Void) values.push(tag)
    else if (tag > Tag.Number) values.push(loaders[Tag.List - tag](next))
    else if (tag === Tag.Number) values.push(next())
    else values.push(tag === Tag.Void ? undefined : tag === Tag.True)
  }
  return values
}

/** Saves that tell the kinds of value apart. */
export function withTaggedSaves(story: Story): Story {
  story.toNumbers = (values: Value[]): number[] => toNumbers(story, values)
  story.toValues = (numbers: number[]): Value[] => toValues(story, numbers)
  return story
}

export function addLoader(story: Story, tag: Tag, load: (next: () => number) => Box): Story {
  const loaders = story.loaders ?? []
  loaders[Tag.List - tag] = load
  story.loaders = loaders
  return story
}
