import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { quote, UserError } from "../../sim/errors"
import { listFiles } from "../files"
import { PACKAGE_ROOT } from "../paths"
import { type Board, boardSchema } from "../../sim/boards/board"
import { boardProblems } from "./checks"

const FOLDER = join(PACKAGE_ROOT, "boards")

export function boardIds(): string[] {
  return listFiles(FOLDER, ".ts")
    .filter((file) => !file.includes("/"))
    .map((file) => file.slice(0, -".ts".length))
}

export async function loadBoard(id: string): Promise<Board> {
  if (!boardIds().includes(id)) {
    throw new UserError(`there is no board ${quote(id)}. Choose from ${boardIds().join(", ")}.`)
  }
  const file = pathToFileURL(join(FOLDER, `${id}.ts`)).href
  const { board } = (await import(file).catch((error: Error) => {
    throw new UserError(`boards/${id}.ts: ${error.message.replace(/\s+/g, " ")}. Mend the file.`)
  })) as { board?: unknown }
  return checkBoard(id, board)
}

export function loadBoards(): Promise<Board[]> {
  return Promise.all(boardIds().map(loadBoard))
}

/** Refuses a description that is malformed or could not work, naming the first fault. */
export function checkBoard(id: string, description: unknown): Board {
  const parsed = boardSchema.safeParse(description)
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues
    const field = path.join(".") || "export const board"
    throw new UserError(`boards/${id}.ts: ${field}: ${message}. docs/hardware.md lists the fields.`)
  }
  const [problem] = boardProblems(parsed.data)
  if (problem) throw new UserError(`boards/${id}.ts: ${problem}`)
  return { ...parsed.data, id }
}
