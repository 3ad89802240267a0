import { UserError } from "../../lib/errors"
import { MANIFEST, type Project } from "../project"
import { codeSize, type Program, sourceAt } from "../../lib/program"

/** What the VM and the RP2040's flash store can hold. */
export const LIMITS = { code: 64 * 1024, image: 110_464 }

/** What the stock program may use, so that a user's own game fits. */
export const SIZE_BUDGETS = { boardCode: 56 * 1024, simulatorCode: 60 * 1024, image: 107_000 }

/** Bytes of code by source folder, largest first. They add up to the program's code size. */
export function codeByFolder({ bytes, debug }: Program): [string, number][] {
  const folders = new Map<string, number>()
  let startUp = codeSize(bytes)
  // The first two functions gather every module's top-level statements and class methods.
  for (const { location, size } of debug.functions.slice(2)) {
    const path = (location && sourceAt(debug, location[0])?.path) ?? ""
    const folder = /^$|node_modules\//.test(path) ? "libraries" : path.replace(/\/[^/]*$/, "")
    folders.set(folder, (folders.get(folder) ?? 0) + size)
    startUp -= size
  }
  return [...folders.set("start-up", startUp)].sort((a, b) => b[1] - a[1])
}

const count = (bytes: number): string => bytes.toLocaleString("en")

export function describeSize({ bytes }: Program, extraRoom = 0): string {
  return (
    `code ${count(codeSize(bytes))} of ${count(LIMITS.code)} bytes, ` +
    `image ${count(bytes.length)} of ${count(LIMITS.image + extraRoom)}`
  )
}

/** Refuses a program that could not run, and says what would make room. */
export function checkLimits(program: Program, project: Project, extraRoom = 0): void {
  const overCode = codeSize(program.bytes) - LIMITS.code
  const overImage = program.bytes.length - LIMITS.image
  if (overCode > 0) {
    throw new UserError(
      `the code is ${count(overCode)} bytes over the VM's limit of ${count(LIMITS.code)}. ` +
        `In ${MANIFEST}, leave out ${optionalCode(program, project).join(", or ")}.`,
    )
  }
  if (overImage > extraRoom) {
    throw new UserError(
      `the program is ${count(overImage)} bytes over the ${count(LIMITS.image)} that a handheld holds. ` +
        `In ${MANIFEST}, leave out a story or a game, or remove sprites or tunes.` +
        (project.link ? ' "link": false leaves out the cable, which takes about 20,000.' : ""),
    )
  }
}

function optionalCode(program: Program, project: Project): string[] {
  const parts = new Map<string, string[]>()
  for (const [name, { staged }] of project.games) {
    parts.set(staged, [...(parts.get(staged) ?? []), `"${name}"`])
  }
  parts
    .set("src/games/story", ['all "stories"'])
    .set("src/shell/link", ['the cable, with "link": false'])
  const folders = codeByFolder(program)
  const sizeOf = (part: string): number =>
    folders.reduce((sum, [path, size]) => sum + (`${path}/`.startsWith(`${part}/`) ? size : 0), 0)
  return [...parts]
    .filter(([part]) => sizeOf(part) > 0)
    .sort(([a], [b]) => sizeOf(b) - sizeOf(a))
    .map(([part, names]) => `${names.join(" and ")} (${count(sizeOf(part))} bytes)`)
}
