import { withSeeding, withShuffles } from "../../src/games/story/features/chance-rules"
import { withDecimals } from "../../src/games/story/features/decimal-rules"
import { withDrafts, withRepeats } from "../../src/games/story/features/draft-rules"
import * as flow from "../../src/games/story/features/flow-rules"
import { withLists } from "../../src/games/story/features/list-rules"
import { withMixedValues } from "../../src/games/story/features/mixed-rules"
import { withDivertValues, withRefs } from "../../src/games/story/features/pointer-rules"
import { withTaggedSaves } from "../../src/games/story/features/saving-rules"
import { withStrings } from "../../src/games/story/features/string-rules"
import type { Story } from "../../src/games/story/rules"
import { Op } from "../../src/games/story/table-rules"
import { u16 } from "./linker"

type Argument = Buffer | number[]

/** A function of src/games/story/features/ that a story needs, and what it is given after the story. */
export interface Feature {
  name: string
  module: string
  add(story: Story, ...args: Argument[]): Story
  args: Argument[]
}

/** What the features that have data are given. */
export interface FeatureData {
  withStrings: Argument[]
  withLists: Argument[]
}

const FEATURES: [module: string, functions: Record<string, Feature["add"]>, ops: Op[]][] = [
  ["mixed", { withMixedValues }, [Op.Mixed, Op.IsTrue, Op.PrintAny]],
  ["draft", { withDrafts }, [Op.EndDraft]],
  ["draft", { withRepeats }, [Op.Repeat]],
  ["flow", { withFallbacks: flow.withFallbacks }, [Op.Fallback, Op.TakeFallback]],
  ["flow", { withTunnelExits: flow.withTunnelExits }, [Op.Leave]],
  ["string", { withStrings }, [Op.Literal, Op.BeginString, Op.Name]],
  ["decimal", { withDecimals }, [Op.Decimal, Op.ToDecimal, Op.Power]],
  ["list", { withLists }, [Op.EmptyList, Op.Item, Op.ItemOfValue, Op.ListRange]],
  ["pointer", { withDivertValues }, [Op.Target, Op.Aim]],
  ["pointer", { withRefs }, [Op.RefWord, Op.RefLocal]],
  ["flow", { withThreads: flow.withThreads }, [Op.Fork, Op.Join]],
  ["flow", { withChoiceCount: flow.withChoiceCount }, [Op.ChoiceCount]],
  ["flow", { withPrintingFunctions: flow.withPrintingFunctions }, [Op.BeginTrim]],
  ["chance", { withShuffles }, [Op.Shuffle]],
  ["chance", { withSeeding }, [Op.Seed]],
]

/** The features that carry out some instructions. No other is built in. */
export function featuresFor(used: Set<Op>, isTagged: boolean, data: FeatureData): Feature[] {
  const needed = FEATURES.filter(([, , ops]) => ops.some((op) => used.has(op)))
  if (isTagged) needed.push(["saving", { withTaggedSaves }, []])
  return needed.map(([module, named]) => {
    const [[name, add]] = Object.entries(named)
    return { name, module: `${module}-rules`, add, args: data[name as keyof FeatureData] ?? [] }
  })
}

/** Runs of bytes behind their addresses, as `fromShelf` reads them. */
export function shelfOf(runs: Uint8Array[]): Buffer {
  const addresses = [2 * (runs.length + 1)]
  for (const run of runs) addresses.push(addresses[addresses.length - 1] + run.length)
  return Buffer.concat([Buffer.from(addresses.flatMap(u16)), ...runs])
}
