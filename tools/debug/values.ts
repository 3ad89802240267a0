import { toHex, toText } from "../../lib/bytes"
import { Tag, type Value } from "../../sim/debug/protocol"
import { loadDevs } from "../build/devs-bundle"
import type { CodeMap } from "./code-map"
import type { PageLink } from "./page-link"

/** A value in the VM, or the text of one that is not there, such as a folded constant. */
export type Shown = Value | string
export type Named = [name: string, value: Shown]

const SPECIALS = ["undefined", "true", "false", "null"]
const MAIN_FUNCTION = 49999
const MAX_TEXT_BYTES = 2000
const PREVIEW_BYTES = 16
const PREVIEW_ITEMS = 6

const inImage = ({ tag }: Value): boolean => tag >= Tag.ImageBuffer && tag <= Tag.LastImageString
const isBuffer = ({ tag }: Value): boolean => tag === Tag.Buffer || tag === Tag.ImageBuffer
const isString = (value: Value): boolean =>
  value.tag === Tag.String || (inImage(value) && !isBuffer(value))

/** Reads the values of a stopped program, and writes them as they would be typed. */
export class Values {
  constructor(
    private readonly page: PageLink,
    private readonly code: CodeMap,
  ) {}

  /** Of an array or a buffer. */
  lengthOf(value: Shown): number | undefined {
    if (typeof value === "string" || value.fn) return undefined
    if (value.tag === Tag.ImageBuffer) return this.fromImage(value).length
    return value.tag === Tag.Array || value.tag === Tag.Buffer ? value.length : undefined
  }

  hasFields(value: Shown): value is Value {
    return typeof value !== "string" && !value.fn && [Tag.Object, Tag.Role].includes(value.tag)
  }

  async items(of: Value, start: number, count: number): Promise<Named[]> {
    const items: Shown[] = isBuffer(of)
      ? (await this.bytes(of, start, count)).map(String)
      : await this.page.call("items", of, start, count)
    return items.map((item, index) => [String(start + index), item])
  }

  async fields(of: Value): Promise<Named[]> {
    const fields = await Promise.all(
      (await this.page.call("fields", of)).map(async ([key, value]): Promise<Named> => [
        await this.textOf(key),
        value,
      ]),
    )
    return fields.filter(([name]) => !/^__\w+__$/.test(name))
  }

  async textOf(string: Value): Promise<string> {
    if (inImage(string)) return String(this.fromImage(string))
    const bytes = await this.page.call("bytes", string, 0, MAX_TEXT_BYTES)
    return toText(Uint8Array.from(bytes)) + (bytes.length === MAX_TEXT_BYTES ? "…" : "")
  }

  /** One line. Arrays and objects show their first few members, unless they are members themselves. */
  async describe(value: Shown, isMember = false): Promise<string> {
    if (typeof value === "string") return value
    if (value.fn) {
      const fn = this.code.symbols.functions[value.fn === MAIN_FUNCTION ? 0 : value.fn]
      return `ƒ ${fn?.name ?? "native"}()`
    }
    if (isString(value)) return JSON.stringify(await this.textOf(value))
    const length = this.lengthOf(value) ?? 0
    if (isBuffer(value)) {
      if (isMember) return `Buffer(${length})`
      const digits = toHex(Uint8Array.from(await this.bytes(value, 0, PREVIEW_BYTES)))
      return `Buffer(${length}) ${digits}${length > PREVIEW_BYTES ? "…" : ""}`
    }
    switch (value.tag) {
      case Tag.Number:
        return String(value.number)
      case Tag.Special:
        return SPECIALS[value.id]
      case Tag.Array: {
        if (isMember) return `Array(${length})`
        const items = await this.items(value, 0, PREVIEW_ITEMS + 1)
        return `(${length}) [${await this.preview(items, false)}]`
      }
      case Tag.Object:
        return isMember ? "{…}" : `{${await this.preview(await this.fields(value), true)}}`
      case Tag.BuiltIn:
        return loadDevs().BUILTIN_OBJECT__VAL[value.id].replaceAll("_", ".")
      case Tag.BoundFunction:
        return "ƒ ()"
      default:
        return `[${Tag[value.tag] ?? "native object"}]`
    }
  }

  private async preview(members: Named[], withNames: boolean): Promise<string> {
    const texts = await Promise.all(
      members
        .slice(0, PREVIEW_ITEMS)
        .map(
          async ([name, value]) =>
            (withNames ? `${name}: ` : "") + (await this.describe(value, true)),
        ),
    )
    return [...texts, ...(members.length > PREVIEW_ITEMS ? ["…"] : [])].join(", ")
  }

  private async bytes(of: Value, start: number, count: number): Promise<number[]> {
    if (!inImage(of)) return this.page.call("bytes", of, start, count)
    return [...(this.fromImage(of) as Uint8Array).subarray(start, start + count)]
  }

  private fromImage({ tag, id }: Value): string | Uint8Array {
    return this.code.image.getString(tag - Tag.ImageBuffer, id) ?? ""
  }
}
