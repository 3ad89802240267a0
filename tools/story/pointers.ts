// How ink's runtime moves through its tree of containers, and what it counts as a visit.
import { Container, type InkObject } from "./inkjs"

export interface Pointer {
  container: Container
  index: number
}

export interface Visit {
  container: Container
  atStart: boolean
}

/** What a pointer points at. An empty container stands for its own content. */
export function objectAt({ container, index }: Pointer): InkObject | undefined {
  return container.content.length ? container.content[index] : container
}

/** The pointer after this one, or undefined where the content runs out. */
export function advance({ container, index }: Pointer): Pointer | undefined {
  if (index + 1 < container.content.length) return { container, index: index + 1 }
  const { parent } = container
  const place = parent instanceof Container ? parent.content.indexOf(container) : -1
  return place < 0 ? undefined : advance({ container: parent as Container, index: place })
}

/** The containers around an object, innermost first. */
export function ancestors(object: InkObject | undefined): Container[] {
  return object?.parent instanceof Container ? [object.parent, ...ancestors(object.parent)] : []
}

/** The containers that a divert enters on its way to a pointer. */
export function visitsByDivert(from: InkObject | undefined, to: Pointer): Visit[] {
  const left = [from, ...ancestors(from)]
  const visits: Visit[] = []
  let child = objectAt(to)
  let atStart = true
  for (const container of ancestors(child)) {
    if (left.includes(container) && !container.countingAtStartOnly) break
    atStart &&= container.content[0] === child
    visits.push({ container, atStart })
    child = container
  }
  return visits
}

/** The knot or stitch that an object is in, as a divert would name it. */
export function knotOf(object: InkObject): string {
  const names: string[] = []
  for (const container of [object, ...ancestors(object)].reverse().slice(1)) {
    if (!isFlow(container)) break
    names.push((container as Container).name ?? "")
  }
  return names.join(".")
}

/** Whether something is a knot, a stitch or a function. */
export function isFlow(object: InkObject): boolean {
  const { parent } = object
  return (
    object instanceof Container &&
    parent instanceof Container &&
    /^[^\s$-]+$/.test(object.name ?? "") &&
    !parent.content.includes(object) &&
    (!parent.parent || isFlow(parent))
  )
}

/** Whether a container is a knot, stitch, choice or gather, and not one that the compiler made up. */
export function isPassage(container: Container): boolean {
  return isFlow(container) || !/^(s\d*|b|\$.*|)$/.test(container.name ?? "")
}

export function childrenOf({ content, namedContent }: Container): InkObject[] {
  return [...new Set([...content, ...(namedContent.values() as Iterable<InkObject>)])]
}

/** Everything in a container, at any depth, and itself. */
export function allWithin(object: InkObject): InkObject[] {
  return object instanceof Container ? [object, ...childrenOf(object).flatMap(allWithin)] : [object]
}
