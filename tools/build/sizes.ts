import { UserError } from "../../sim/errors"
import { MANIFEST, type Project } from "../project"
import { codeSize, type Program, sourceAt } from "../../sim/host/program"

/** What the VM and the RP2040's flash store can hold. */
export const LIMITS = { code: 64 * 1024, image: 110_464 }

/** What the stock program may use, so that a user's own game fits. */
export const SIZE_BUDGETS = { boardCode: 56 * 1024, simulatorCode: 60 * 1024, image: 104_000 }

/** Bytes of code by source folder, largest first. They add up to the program's code size. */
export function codeByFolder({ bytes, debug }: Program): [string, number][] {
  const folders = new Map<string, number>()
  let startUp = codeSize(bytes)
  // The first two functions gather every module's top-level statements and class methods.
  for (const { location, size } of debug.functions.slice(2)) {
    const path = (location && sourceAt(debug, location[0])?.path) ?? ""
    const folder = path.startsWith("src/") ? path.replace(/\/[^/]*$/, "") : "libraries"
    folders.set(folder, (folders.get(folder) ?? 0) + size)
    startUp -= size
  }
  return [...folders.set("start-up", startUp)].sort((a, b) => b[1] - a[1])
}

const count = (bytes: number): string => bytes.toLocaleString("en")

export function describeSize({ bytes }: Program): string {
  return (
    `code ${count(codeSize(bytes))} of ${count(LIMITS.code)} bytes, ` +
    `image ${count(bytes.length)} of ${count(LIMITS.image)}`
  )
}

/** Refuses a program that could not run, and says what would make room. */
export function checkLimits(program: Program, project: Project): void {
  const overCode = codeSize(program.bytes) - LIMITS.code
  const overImage = program.bytes.length - LIMITS.image
  if (overCode > 0) {
    throw new UserError(
      `the code is ${count(overCode)} bytes over the VM's limit of ${count(LIMITS.code)}. ` +
        `In ${MANIFEST}, leave out ${optionalCode(program, project).join(", or ")}.`,
    )
  }
  if (overImage > 0) {
    throw new UserError(
      `the program is ${count(overImage)} bytes over the ${count(LIMITS.image)} that a handheld holds. ` +
        `In ${MANIFEST}, leave out a story or a game, or remove sprites or tunes from assets/.`,
    )
  }
}

function optionalCode(program: Program, project: Project): string[] {
  const parts = new Map<string, string[]>()
  for (const [name, module] of project.games) {
    const folder = `src/games/${module.split("/")[0]}`
    parts.set(folder, [...(parts.get(folder) ?? []), `"${name}"`])
  }
  parts
    .set("src/games/story", ['all "stories"'])
    .set("src/shell/link", ['the cable, with "link": false'])
  return codeByFolder(program).flatMap(([folder, size]) => {
    const names = parts.get(folder)
    return names ? [`${names.join(" and ")} (${count(size)} bytes)`] : []
  })
}
