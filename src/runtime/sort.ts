import { arrayReverse } from "./array"
import { compareText } from "./string"
import { textOf } from "./text"

type Compare<T> = (a: T, b: T) => number

export function arraySort<T>(items: T[], compare?: Compare<T>): T[] {
  return sortBy(items, compare ?? ((a, b) => compareText(textOf(a), textOf(b))))
}

export function arrayToSorted<T>(items: T[], compare?: Compare<T>): T[] {
  return arraySort(items.slice(), compare)
}

/**
 * A stable sort by binary insertion, in which the VM moves the items. Node sorts a short array in the
 * same way, so even a comparison that never returns 0 leaves ties as it does there.
 */
export function sortBy<T>(items: T[], compare: Compare<T>): T[] {
  const given = items.filter((item) => item !== undefined)
  const sorted = firstRun(given, compare)
  while (sorted.length < given.length) {
    const item = given[sorted.length]
    let low = 0
    let high = sorted.length
    while (low < high) {
      const middle = (low + high) >> 1
      if (compare(item, sorted[middle]) < 0) high = middle
      else low = middle + 1
    }
    sorted.insert(low, 1)
    sorted[low] = item
  }
  for (let at = 0; at < items.length; at++) items[at] = sorted[at]
  return items
}

/** The first items, for as long as they only rise or only fall, in rising order. */
function firstRun<T>(items: T[], compare: Compare<T>): T[] {
  const falls = items.length > 1 && compare(items[1], items[0]) < 0
  let end = 2
  while (end < items.length && compare(items[end], items[end - 1]) < 0 === falls) end++
  const run = items.slice(0, end)
  return falls ? arrayReverse(run) : run
}
