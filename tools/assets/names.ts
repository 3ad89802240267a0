import { basename } from "node:path"

/** A name as people type it, made comparable: `Café Door` and `cafe_door` are both `cafe-door`. */
export function plainName(name: string): string {
  return name
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .toLowerCase()
    .replace(/[^\p{Letter}\p{Number}]+/gu, "-")
    .replace(/^-|-$/g, "")
}

/** A file's name without its folder and its last ending. */
export function stemOf(file: string): string {
  return basename(file).replace(/\.\w+$/, "")
}
