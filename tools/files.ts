import { randomUUID } from "node:crypto"
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs"
import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path"
import { quote, UserError } from "../lib/errors"

const FILE_ERRORS: Record<string, string> = {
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
  return `${quote(name)} ${FILE_ERRORS[code] ?? `cannot be used (${code}). Choose another path`}.`
}

function naming<T>(file: string, action: () => T): T {
  try {
    return action()
  } catch (error) {
    const message = describeFileError(error, file)
    throw message ? new UserError(message) : error
  }
}

export function readBytes(file: string): Buffer {
  return naming(file, () => readFileSync(file))
}

/** Reads text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ending. */
export function readText(file: string): string {
  return decode(readBytes(file)).replace(/\r\n?/g, "\n").normalize("NFC")
}

/** Reads code as it is, line endings included: a debugger compares it with the file. */
export function readSource(file: string): string {
  return decode(readBytes(file))
}

// Windows-1252 from 0x80 to 0x9f. Some versions of Node decode that encoding as plain Latin-1.
const WINDOWS_EXTRAS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ"

function decode(bytes: Buffer): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return new TextDecoder("utf-16le").decode(bytes)
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return new TextDecoder("utf-16be").decode(bytes)
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes)
  } catch {
    return bytes
      .toString("latin1")
      .replace(/[\x80-\x9f]/g, (character) => WINDOWS_EXTRAS[character.charCodeAt(0) - 0x80])
  }
}

/** Replacing a file needs only its folder's leave, so the file's own is asked for here. */
export function requireWritable(file: string): void {
  naming(file, () => {
    const existing = statSync(file, { throwIfNoEntry: false })
    if (!existing) return
    // The mode counts even for root, whom the system lets write anything.
    if (!(existing.mode & 0o222)) {
      throw new UserError(`${quote(file)} is read-only. Make it writable, or choose another file.`)
    }
    accessSync(file, constants.W_OK)
  })
}

/** Writes a file whole or not at all, and makes its folder if need be. */
export function writeWhole(file: string, content: string | Uint8Array): void {
  requireWritable(file)
  naming(file, () => {
    const existing = statSync(file, { throwIfNoEntry: false })
    // A device or a pipe must be written to, not replaced. A folder gives its error here too.
    if (existing && !existing.isFile()) return writeFileSync(file, content)
    const target = existing ? realpathSync(file) : file
    const draft = join(dirname(target), `.${randomUUID()}.tmp`)
    mkdirSync(dirname(target), { recursive: true })
    try {
      writeFileSync(draft, content, { mode: existing?.mode })
      renameSync(draft, target)
    } finally {
      rmSync(draft, { force: true })
    }
  })
}

/** Leaves a file that is already right untouched, so that nothing that watches it stirs. */
export function writeIfChanged(file: string, text: string): void {
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeWhole(file, text)
}

export function isInside(path: string, folder: string): boolean {
  const way = relative(folder, path)
  return way !== "" && way.split(sep)[0] !== ".." && !isAbsolute(way)
}

/** A path as a user wrote it, with either kind of slash, so that a project works on any system. */
export function resolveWritten(from: string, path: string): string {
  return resolve(from, path.replaceAll("\\", "/"))
}

/** The files at any depth under a folder that have an ending, sorted, with `/` between names. */
export function listFiles(folder: string, ending: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !entry.name.startsWith(".") && entry.name !== "node_modules")
    .flatMap((entry) =>
      entry.isDirectory()
        ? listFiles(join(folder, entry.name), ending).map((file) => `${entry.name}/${file}`)
        : entry.name.toLowerCase().endsWith(ending)
          ? [entry.name]
          : [],
    )
    .sort()
}

/** A path as the user would type it from where they stand. */
export function displayPath(file: string): string {
  const path = relative(process.cwd(), file)
  return path.startsWith(`..${sep}`) ? file : path
}

/** Refuses options that name one file twice, because writing either would destroy the other. */
export function requireDifferentFiles(files: Record<string, string | undefined>): void {
  const optionsByFile = new Map<string, string>()
  for (const [option, file] of Object.entries(files)) {
    if (file === undefined) continue
    const path = existsSync(file) ? realpathSync(file) : resolve(file)
    const other = optionsByFile.get(path)
    if (other)
      throw new UserError(`--${other} and --${option} are both ${quote(file)}. Name another file.`)
    optionsByFile.set(path, option)
  }
}
