import { Op } from "../../src/games/story/table-rules"
import type { Builder } from "./builder"
import type { InkObject } from "./inkjs"
import { Kind } from "./listing"
import { type Media, mediaOfTag, parseTag } from "./media"

/** What words are being gathered for, in place of the page. */
export type Draft = "choice" | "string" | "tag"

/** Compiles text, tags and strings. */
export class Wording {
  private readonly media = new Map<string, Media | undefined>()
  private readonly literals = new Map<InkObject, number>()

  constructor(private readonly builder: Builder) {}

  encode(text: string): Uint8Array {
    return this.builder.ink.alphabet.encode(text, (problem) => this.builder.complain(problem))
  }

  text(text: string, drafts: Draft[]): void {
    const { builder } = this
    // Ink runs spaces together on the page, and a function's words may be bound for anywhere.
    const isProse = !drafts.length && !builder.scope
    const spaced = withoutMarkup(text).replace(isProse ? /[ \t]+/g : /\t/g, " ")
    for (const part of spaced.match(/\n| |[^ \n]+(?: [^ \n]+)* ?/g) ?? []) {
      if (part !== "\n" && part !== " ") builder.emit({ is: "words", bytes: this.encode(part) })
      else {
        const op = part === " " ? Op.Space : Op.LineBreak
        builder.emit({ is: "layout", op }, !!builder.scope && !drafts.length)
      }
    }
  }

  /** The text of a choice that is always the same. */
  choiceText(text: string): Uint8Array {
    return this.encode(
      withoutMarkup(text)
        .replace(/[\t\n]/g, " ")
        .trim(),
    )
  }

  /** Each gets a number of its own, so that rewording one does not renumber the rest. */
  literal(start: InkObject, text: string): void {
    const { builder, literals } = this
    const operand =
      literals.get(start) ?? builder.listing.literals.push(this.encode(withoutMarkup(text))) - 1
    literals.set(start, operand)
    builder.push({ is: "op", op: Op.Literal, operand }, builder.value(Kind.Text))
  }

  tag(text: string): void {
    const { builder, media } = this
    const { ink } = builder
    const found = media.get(text) ?? ink.attempt(() => mediaOfTag(text, ink.file, builder.line()))
    media.set(text, found)
    builder.emit({ is: "layout", op: Op.Tag })
    if (found) builder.emit({ is: "media", ...found })
  }

  /** Such a tag is worked out for what else that does, and then ignored. `start` is its fixed part. */
  changingTag(start: string, isOnPage: boolean): void {
    const [key] = parseTag(start)
    if (isOnPage && (key === "picture" || key === "tune")) {
      this.builder.complain(
        `the name of a ${key} cannot have {...} in it. Put each tag in a conditional block.`,
      )
    }
    if (isOnPage) this.builder.emit({ is: "layout", op: Op.Tag })
  }

  beginDraft(draft: Draft): void {
    if (draft === "string") this.builder.emit({ is: "op", op: Op.BeginString })
    else this.builder.emit({ is: "layout", op: Op.BeginDraft })
  }

  /** A choice's draft is left on the stack for the offer. */
  endDraft(draft: Draft): void {
    const { builder } = this
    builder.emit({ is: "layout", op: Op.EndDraft })
    if (draft === "tag") builder.emit({ is: "layout", op: Op.Drop })
    if (draft !== "string") return
    const value = builder.value(Kind.Text, Infinity, { isComposed: true })
    builder.push({ is: "op", op: Op.ToString }, value)
  }
}

/** The handheld has one typeface for stories. */
function withoutMarkup(text: string): string {
  return text.replace(/<\/?(i|b|em|strong)>/gi, "")
}
