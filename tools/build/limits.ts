// Refusing a program that does not fit, with what would make room.
import { printable, UserError } from "../../lib/errors"
import { codeSize, type Program } from "../../lib/program"
import { MANIFEST, type Project } from "../project"
import type { BuiltProgram } from "./program"
import { CODE_LIMIT, codeByFolder, count, dataByPart, type Part } from "./sizes"

const PARTS_NAMED = 3

/** `withoutCable` builds the same with `"link": false`, which is how the cable's size is known. */
export async function checkLimits(
  program: BuiltProgram,
  project: Project,
  withoutCable: () => Promise<Program>,
): Promise<void> {
  const { bytes, room } = program
  const overCode = codeSize(bytes) - CODE_LIMIT
  const overImage = bytes.length - room.bytes
  if (overCode <= 0 && overImage <= 0) return
  const smaller = project.link ? (await withoutCable()).bytes : bytes

  if (overCode > 0) {
    const cable: Part = ['the cable, with "link": false', codeSize(bytes) - codeSize(smaller)]
    const parts = [...optionalCode(program, project), cable].filter(([, size]) => size > 0)
    throw new UserError(
      `the code is ${count(overCode)} bytes over the VM's limit of ${count(CODE_LIMIT)}. ` +
        `In ${MANIFEST}, leave out ${listed(parts).join(", or ")}.`,
    )
  }
  const largest = listed(dataByPart(program, project)).slice(0, PARTS_NAMED)
  const sentences = [
    `the program is ${count(overImage)} bytes over the ${count(room.bytes)} that ${room.holder} holds.`,
    `The most data is in ${largest.join(", ")}.`,
    `In ${MANIFEST}, leave out a story or a game, or remove sprites or tunes.`,
    project.link &&
      `"link": false leaves out the cable, which takes ${count(bytes.length - smaller.length)}.`,
    room.advice,
  ]
  throw new UserError(sentences.filter(Boolean).join(" "))
}

function listed(parts: Part[]): string[] {
  return [...parts]
    .sort((a, b) => b[1] - a[1])
    .map(([name, size]) => `${printable(name)} (${count(size)} bytes)`)
}

function optionalCode(program: Program, project: Project): Part[] {
  const namesByFolder = new Map([["src/games/story", ['all "stories"']]])
  for (const [name, { staged }] of project.games) {
    namesByFolder.set(staged, [...(namesByFolder.get(staged) ?? []), `"${name}"`])
  }
  const folders = codeByFolder(program)
  const sizeOf = (part: string): number =>
    folders.reduce((sum, [path, size]) => sum + (`${path}/`.startsWith(`${part}/`) ? size : 0), 0)
  return [...namesByFolder].map(([folder, names]) => [names.join(" and "), sizeOf(folder)])
}
