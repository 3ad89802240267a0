import type { DebugProtocol as Dap } from "@vscode/debugprotocol"
import { EXCEPTION, type Frame, GLOBALS, type Value } from "../../sim/debug/protocol"
import { quote, UserError } from "../../lib/errors"
import type { FunctionSymbol, VariableSymbol } from "../build/devs-types"
import type { CodeMap, Spot } from "./code-map"
import type { PageLink } from "./page-link"
import { type Named, type Shown, Values } from "./values"

/** A frame as the source has it. Those of inlined calls share the VM's frame with their caller. */
export interface PlacedFrame extends Frame {
  spot: Spot
}

type Members = (args: Dap.VariablesArguments) => Promise<Named[]>

/** What there is to see of a program at one stop: its frames, and their variables. */
export class Stopped {
  readonly frames: PlacedFrame[]
  private readonly values: Values
  private readonly references: Members[] = []

  constructor(
    private readonly page: PageLink,
    private readonly code: CodeMap,
    readonly vmFrames: Frame[],
    /** Where the innermost of them is. */
    readonly spot: Spot | undefined,
  ) {
    this.values = new Values(page, code)
    this.frames = vmFrames.flatMap((frame, depth) => {
      // A caller has gone just past its call.
      const spots = code.withCallers(depth === 0 && spot ? spot : code.spotAt(frame.pc - 1))
      return spots.map((each) => ({
        ...frame,
        spot: each,
        closures: each.fn.inlined ? [] : frame.closures,
      }))
    })
  }

  scopes(depth: number): Dap.Scope[] {
    return this.scopesOf(this.frames[depth]).map(([name, read]) => ({
      name,
      variablesReference: this.references.push(read),
      expensive: name === "Other modules",
    }))
  }

  async variables(args: Dap.VariablesArguments): Promise<Dap.Variable[]> {
    const members = (await this.references[args.variablesReference - 1]?.(args)) ?? []
    return Promise.all(members.map((member) => this.toVariable(member)))
  }

  /** The VM cannot run an expression, so this takes a variable, with any fields and indices. */
  async evaluate(expression: string, depth: number): Promise<Dap.Variable> {
    const path = expression.trim()
    if (!/^[\w$]+(\??\.[\w$]+|\[[\w$]+\])*$/.test(path)) {
      throw new UserError("Only a variable can be read, such as score, this.head.x or cells[i].")
    }
    const [name, ...steps] = path.match(/[\w$]+|\[[\w$]+\]/g) ?? [""]
    let value = await this.lookUp(name, depth)
    for (const step of steps) {
      let key = step.replace(/[[\]]/g, "")
      if (/^\[\D/.test(step)) key = (await this.evaluate(key, depth)).value.replace(/^"|"$/g, "")
      value = await this.memberOf(value, key)
    }
    return this.toVariable([path, value])
  }

  async exceptionMessage(): Promise<string | undefined> {
    const message = (await this.values.fields(EXCEPTION)).find(([name]) => name === "message")
    return message && this.values.describe(message[1])
  }

  private scopesOf(frame: PlacedFrame): [string, () => Promise<Named[]>][] {
    const { path } = this.code.symbols.sources[frame.spot.source]
    const { offset } = frame.spot
    const inSight = ({ type, scope }: VariableSymbol): boolean =>
      type !== "tmp" &&
      (!scope || (scope.path === path && offset >= scope.start && offset <= scope.end))

    const locals = async (fn: FunctionSymbol, self: Value): Promise<Named[]> => [
      ...(await this.read(self, fn.slots, (slot) => inSight(slot) && !isUnset(slot, frame.spot))),
      ...(fn === this.code.symbols.functions[0] ? [] : constantsOf(fn)),
    ]
    const closures = async (): Promise<Named[]> => {
      const found: Named[] = []
      let { fn } = frame.spot
      for (const self of frame.closures)
        found.push(...(await locals((fn = this.code.parentOf(fn)), self)))
      return found
    }
    const { globals } = this.code.symbols
    const isElsewhere = ({ scope }: VariableSymbol): boolean =>
      scope?.path.startsWith("node_modules/") === false && scope.path !== path
    const scopes: [string, () => Promise<Named[]>][] = [
      ["Locals", () => locals(frame.spot.fn, frame.self)],
      ["Closure", closures],
      ["Module", () => this.read(GLOBALS, globals, inSight)],
      ["Other modules", () => this.read(GLOBALS, globals, isElsewhere, true)],
    ]
    return scopes.filter(([name]) => name !== "Closure" || frame.closures.length)
  }

  /** A variable of an inner block comes later, and so hides any other of its name. */
  private async read(
    holder: Value,
    slots: VariableSymbol[],
    isWanted: (slot: VariableSymbol) => boolean,
    withPaths = false,
  ): Promise<Named[]> {
    const own = slots.some(({ heldIn }) => !heldIn)
      ? await this.page.call("items", holder, 0, slots.length)
      : []
    const named: Named[] = []
    for (const [index, slot] of slots.entries()) {
      if (!isWanted(slot)) continue
      const value = slot.heldIn ? await this.readInlined(holder, slot.heldIn) : own[index]
      named.push([withPaths ? `${slot.name} (${slot.scope?.path})` : slot.name, value])
    }
    return [...new Map(named)]
  }

  private async readInlined(
    frame: Value,
    heldIn: NonNullable<VariableSymbol["heldIn"]>,
  ): Promise<Shown> {
    if ("code" in heldIn) return heldIn.code
    const [holder, index] = "slot" in heldIn ? [frame, heldIn.slot] : [GLOBALS, heldIn.global]
    return (await this.page.call("items", holder, index, 1))[0]
  }

  private async lookUp(name: string, depth: number): Promise<Shown> {
    for (const [, read] of this.scopesOf(this.frames[depth])) {
      const found = (await read()).filter(([label]) => label.split(" ")[0] === name)
      if (found.length > 1 && found[0][0] !== name) {
        throw new UserError(`Several modules have a ${quote(name)}. See Other modules.`)
      }
      if (found.length) return found[0][1]
    }
    throw new UserError(
      `There is no variable ${quote(name)} here. A module's constants are folded away.`,
    )
  }

  private async memberOf(value: Shown, key: string): Promise<Shown> {
    const length = this.values.lengthOf(value)
    if (length !== undefined) {
      if (key === "length") return String(length)
      const isItem = /^\d+$/.test(key) && Number(key) < length
      return isItem ? (await this.values.items(value as Value, Number(key), 1))[0][1] : "undefined"
    }
    const field = this.values.hasFields(value) && new Map(await this.values.fields(value)).get(key)
    if (field) return field
    throw new UserError(`${await this.values.describe(value)} has no field ${quote(key)}.`)
  }

  private async toVariable([name, value]: Named): Promise<Dap.Variable> {
    const { values } = this
    const length = values.lengthOf(value)
    let members: Members | undefined
    if (length) {
      members = async ({ filter, start = 0, count }) =>
        filter === "named" ? [] : values.items(value as Value, start, count || length)
    } else if (values.hasFields(value)) members = () => values.fields(value)
    return {
      name,
      value: await values.describe(value),
      variablesReference: members ? this.references.push(members) : 0,
      indexedVariables: length,
    }
  }
}

/** Until a variable of an inlined call is set, its slot may hold another's value. */
function isUnset({ heldIn, scope }: VariableSymbol, { offset, isFirstOnLine }: Spot): boolean {
  if (!heldIn || offset >= (scope?.setAt ?? 0)) return false
  // A loop comes back to its first line, and by then has its variable.
  return !scope?.isLoop || !!isFirstOnLine
}

function constantsOf({ constVars }: FunctionSymbol): Named[] {
  return Object.entries(constVars).map(([name, value]) => [
    name,
    value && typeof value === "object" ? value.special : JSON.stringify(value),
  ])
}
