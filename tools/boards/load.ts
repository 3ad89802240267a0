import { existsSync } from "node:fs"
import { basename, join, resolve } from "node:path"
import { quote, UserError } from "../../lib/errors"
import { bundleForNode } from "../bundle-for-node"
import { displayPath, listFiles, resolveWritten } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { loadProject, type Project } from "../project"
import { type Board, boardSchema } from "../../lib/board"
import { boardProblems } from "./checks"

const FOLDER = resolve(PACKAGE_ROOT, "boards")

const idOf = (file: string): string => basename(file).replace(/\.ts$/i, "")

function filesIn(folder: string): string[] {
  return (existsSync(folder) ? listFiles(folder, ".ts") : [])
    .filter((file) => !file.includes("/"))
    .map((file) => join(folder, file))
}

/** Each board's file by its id. A project's own, in boards/ or named by "board", come last. */
function boardFiles(project?: Project): Map<string, string> {
  const own = project ? filesIn(join(project.root, "boards")) : []
  if (project && /\.ts$/i.test(project.board)) own.push(project.board)
  return new Map([...filesIn(FOLDER), ...own].map((file) => [idOf(file), file]))
}

/** The ids of the stock boards, and of a project's own if one is given. */
export function boardIds(project?: Project): string[] {
  return [...boardFiles(project).keys()]
}

/** A board by its file's path, or by its id: a stock one, or else the current project's own. */
export async function loadBoard(name: string): Promise<Board> {
  const file = /\.ts$/i.test(name)
    ? resolveWritten(".", name)
    : (boardFiles().get(name) ?? boardFiles(loadProject()).get(name))
  if (!file || !existsSync(file)) {
    const ids = boardIds(loadProject()).join(", ")
    throw new UserError(
      `there is no board ${quote(name)}. Choose from ${ids}, or give a .ts file's path.`,
    )
  }
  const place = file === join(FOLDER, basename(file)) ? undefined : displayPath(file)
  return checkBoard(idOf(file), await importBoard(file), place)
}

export function loadBoards(project?: Project): Promise<Board[]> {
  return Promise.all([...boardFiles(project).values()].map(loadBoard))
}

async function importBoard(file: string): Promise<unknown> {
  const code = await bundleForNode({ entryPoints: [file] })
  const url = `data:text/javascript,${encodeURIComponent(code)}`
  const { board } = (await import(url).catch((error: Error) => {
    throw new UserError(
      `${displayPath(file)}: ${error.message.replace(/\s+/g, " ")}. Mend the file.`,
    )
  })) as { board?: unknown }
  return board
}

/** Refuses a description that is malformed or could not work, naming the first fault. */
export function checkBoard(id: string, description: unknown, place = `boards/${id}.ts`): Board {
  const parsed = boardSchema.safeParse(description)
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues
    const field = path.join(".") || "export const board"
    throw new UserError(`${place}: ${field}: ${message}. docs/hardware.md lists the fields.`)
  }
  const [problem] = boardProblems(parsed.data)
  if (problem) throw new UserError(`${place}: ${problem}`)
  return { ...parsed.data, id }
}
