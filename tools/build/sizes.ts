// How much of its limits a program takes, and which parts take it.
import { codeSize, type Program, sourceAt } from "../../lib/program"
import { displayPath } from "../files"
import type { Project } from "../project"
import { builtStories } from "../story/built"
import type { BuiltProgram } from "./program"

/** The VM's limit, on every chip. */
export const CODE_LIMIT = 64 * 1024

/** What the stock program may use, so that a user's own game fits. */
export const SIZE_BUDGETS = { boardCode: 56 * 1024, simulatorCode: 60 * 1024, image: 107_000 }

/** A name, and its bytes. */
export type Part = [string, number]

export const count = (bytes: number): string => bytes.toLocaleString("en")

const largestFirst = (parts: Iterable<Part>): Part[] => [...parts].sort((a, b) => b[1] - a[1])

function folderOf(path: string): string {
  return /^$|node_modules\//.test(path) ? "libraries" : path.replace(/\/[^/]*$/, "")
}

/** Bytes of code by source folder, largest first. They add up to the program's code size. */
export function codeByFolder({ bytes, debug }: Program): Part[] {
  const folders = new Map<string, number>()
  let startUp = codeSize(bytes)
  // The first two functions gather every module's top-level statements and class methods.
  for (const { location, size } of debug.functions.slice(2)) {
    const folder = folderOf((location && sourceAt(debug, location[0])?.path) ?? "")
    folders.set(folder, (folders.get(folder) ?? 0) + size)
    startUp -= size
  }
  return largestFirst(folders.set("start-up", startUp))
}

/** Bytes of data by story and by folder, largest first. With the code they add up to the image. */
export function dataByPart({ bytes, symbols }: BuiltProgram, project: Project): Part[] {
  const { stories } = builtStories(project.stories)
  const texts = [
    ...stories.map(({ source }, index) => [displayPath(project.stories[index]), source]),
    ...symbols.sources.map(({ path, text }) => [originOf(path), text]),
  ]
  const image = Buffer.from(bytes)
  const parts = new Map<string, number>()
  const counted = new Set<string>()
  let rest = bytes.length - codeSize(bytes)
  for (const [part, text] of texts) {
    for (const [, digits] of text.matchAll(/\bhex`(\w+)`/g)) {
      // The compiler keeps equal tables once, and leaves out those of code that is not used.
      if (counted.has(digits) || !image.includes(digits, 0, "hex")) continue
      counted.add(digits)
      parts.set(part, (parts.get(part) ?? 0) + digits.length / 2)
      rest -= digits.length / 2
    }
  }
  return largestFirst(parts.set("strings and the rest", rest))
}

function originOf(path: string): string {
  const [, kind] = /^src\/generated\/(fonts|sprites|tunes)\.ts$/.exec(path) ?? []
  return kind ? `assets/${kind}` : folderOf(path)
}

export function describeSize({ bytes, room }: BuiltProgram): string {
  return (
    `code ${count(codeSize(bytes))} of ${count(CODE_LIMIT)} bytes, ` +
    `image ${count(bytes.length)} of ${count(room.bytes)}`
  )
}

/** The lines that `brick build` prints under a program's size. */
export function describeRoom(program: BuiltProgram, project: Project): string[] {
  const { bytes, room } = program
  const left = room.bytes - bytes.length
  const codeLeft = Math.min(CODE_LIMIT - codeSize(bytes), left)
  const table = (parts: Part[]): string[] =>
    parts.map(([name, size]) => `${count(size).padStart(11)}  ${name}`)
  return [
    `  Room left: ${count(left)} bytes for data, of which code can take ${count(codeLeft)}.`,
    ...describeUsbRoom(program),
    "  Code",
    ...table(codeByFolder(program)),
    "  Data",
    ...table(dataByPart(program, project)),
  ]
}

function describeUsbRoom({ bytes, room }: BuiltProgram): string[] {
  if (room.usbBytes === undefined || room.usbBytes === room.bytes) return []
  const left = room.usbBytes - bytes.length
  return [
    left < 0
      ? `  It is ${count(-left)} bytes too large to update a running Pico, so an update goes through the drive.`
      : `  With more than ${count(left)} bytes added, an update goes through the Pico's drive.`,
  ]
}
