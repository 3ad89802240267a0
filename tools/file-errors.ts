// Apart from files.ts, whose libraries `brick --help` should not wait for.
import { sep } from "node:path"
import { quote, UserError } from "../lib/errors"
import { cachePath } from "./paths"

/** The file system would not read or write a file. */
export class FileError extends UserError {}

const PROBLEMS: Record<string, string> = {
  ENOENT: "does not exist. Check the path",
  EISDIR: "is a folder. Name a file",
  ENOTDIR: "has a file where a folder should be. Check the path",
  EEXIST: "is a file where a folder should be. Check the path",
  EACCES: "is not open to you. Change its permissions or choose another path",
  EPERM: "is not open to you. Change its permissions or choose another path",
  EROFS: "is on a read-only disk. Choose another path",
  ENOSPC: "does not fit: the disk is full. Free some space",
  ENAMETOOLONG: "is too long a name. Choose a shorter one",
}

/** One line for an error from the file system, or undefined for any other error. */
export function describeFileError(error: unknown, file?: string): string | undefined {
  const { code = "", path, syscall } = (error ?? {}) as NodeJS.ErrnoException
  const name = file ?? path
  if (name === undefined || !syscall) return undefined
  // The user did not choose this path, and may not know that it can be chosen.
  if (isInCache(name)) {
    return `the cache folder ${quote(cachePath())} cannot be used (${code}). Set BRICK_CACHE to a folder that you can write.`
  }
  return `${quote(name)} ${PROBLEMS[code] ?? `cannot be used (${code}). Choose another path`}.`
}

function isInCache(path: string): boolean {
  return (path + sep).startsWith(cachePath(sep))
}

/** Gives an error of the file system's as a `FileError` that names the file. */
export function withFileErrors<T>(file: string, action: () => T): T {
  try {
    return action()
  } catch (error) {
    const message = describeFileError(error, file)
    throw message ? new FileError(message) : error
  }
}

/** For files that a command can do without: a cache, or what only an editor reads. */
export function ifWritable(write: () => void): void {
  try {
    write()
  } catch (error) {
    if (!(error instanceof FileError) && !describeFileError(error)) throw error
  }
}
