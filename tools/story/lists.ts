import { quote } from "../../lib/errors"
import { GROUP_ITEMS, MAX_GROUPS } from "../../src/games/story/features/list-rules"
import { count } from "./limits"
import type { Ink } from "./ink"
import { InkListItem, type ListValue } from "./inkjs"

/** A story's LISTs, numbered as src/games/story/features/list-rules.ts describes. */
export class Lists {
  readonly names: string[] = []
  readonly values: number[] = []
  readonly firsts: number[] = []
  readonly origins: number[] = []
  private readonly originsByName = new Map<string, number>()
  private readonly items = new Map<string, number>()

  constructor(ink: Ink) {
    const definitions = ink.story.listDefinitions?.lists ?? []
    for (const { name, items } of definitions.sort((a, b) => a.name.localeCompare(b.name))) {
      const origin = this.origins.length
      this.originsByName.set(name, origin)
      const byValue = [...items].sort((a, b) => a[1] - b[1])
      byValue.forEach(([key, value], index) => {
        if (index % GROUP_ITEMS === 0) {
          this.firsts.push(this.values.length)
          this.origins.push(origin)
        }
        this.items.set(key, origin * GROUP_ITEMS + index)
        this.names.push(InkListItem.fromSerializedKey(key).itemName ?? "")
        this.values.push(value)
      })
      if (origin <= MAX_GROUPS && this.origins.length > MAX_GROUPS) {
        ink.problems.add(
          `${ink.declarationOf(name)}: the LIST ${quote(name)} is too many. A story has room for ` +
            `${MAX_GROUPS} LISTs of ${GROUP_ITEMS} items, ${count(MAX_GROUPS * GROUP_ITEMS)} in all.`,
        )
      }
    }
    this.firsts.push(this.values.length)
  }

  /** A LIST's first group, or MAX_GROUPS for none. */
  originOf(name: string | undefined): number {
    return this.originsByName.get(name ?? "") ?? MAX_GROUPS
  }

  itemsOf({ value }: ListValue): number[] {
    return [...(value?.keys() ?? [])].map((key) => this.items.get(key) ?? 0)
  }
}
