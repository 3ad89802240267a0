import { isUtf8 } from "node:buffer"
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs"
import { dirname, relative, resolve, sep } from "node:path"
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js"
import { rimrafSync } from "rimraf"
import { globSync } from "tinyglobby"
import writeFileAtomic from "write-file-atomic"
import { quote, UserError } from "../lib/errors"
import { FileError, withFileErrors } from "./file-errors"

export { default as isInside } from "is-path-inside"
export { describeFileError, ifWritable } from "./file-errors"

export function readBytes(file: string): Buffer {
  return withFileErrors(file, () => readFileSync(file))
}

/** Reads text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ending. */
export function readText(file: string): string {
  return readSource(file).replace(/\r\n?/g, "\n").normalize("NFC")
}

/** Reads code as it is, line endings included: a debugger compares it with the file. */
export function readSource(file: string): string {
  const bytes = readBytes(file)
  // The Encoding Standard's "decode", in which a byte-order mark overrules the encoding named.
  // Libraries that guess by statistics misread short files, or take a text for a picture.
  return legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252")
}

/** A rename would replace even a read-only file, so check first. */
export function requireWritable(file: string): void {
  withFileErrors(file, () => {
    const existing = statSync(file, { throwIfNoEntry: false })
    if (!existing) return
    // The mode counts even for root, whom the system lets write anything.
    if (!(existing.mode & 0o222)) {
      throw new FileError(`${quote(file)} is read-only. Make it writable, or choose another file.`)
    }
    accessSync(file, constants.W_OK)
  })
}

/** Writes a file whole or not at all, and makes its folder if need be. */
export function writeWhole(file: string, content: string | Uint8Array): void {
  requireWritable(file)
  withFileErrors(file, () => {
    // A device or a pipe must be written to, not replaced. A folder gives its error here too.
    if (existsSync(file) && !statSync(file).isFile()) return writeFileSync(file, content)
    makeFolder(dirname(file))
    // Given the content, the library would take a short write on a full disk for a whole one.
    const tmpfileCreated = (draft: string): void => writeFileSync(draft, content)
    writeFileAtomic.sync(file, "", { tmpfileCreated, fsync: false })
  })
}

/** Leaves a file that is already right untouched, so that nothing that watches it stirs. */
export function writeIfChanged(file: string, text: string): void {
  if (!existsSync(file) || readFileSync(file, "utf8") !== text) writeWhole(file, text)
}

/** Use it for `mkdirSync`, which on Windows throws for a drive's root although that exists. */
export function makeFolder(folder: string): void {
  if (!existsSync(folder)) withFileErrors(folder, () => mkdirSync(folder, { recursive: true }))
}

/**
 * Removes a file, a link or a whole folder, if it is there. Use it for `rmSync`, which on Windows
 * with Node 23 to 24.13.0 leaves behind any path that is not ASCII.
 */
export function remove(path: string): void {
  withFileErrors(path, () => rimrafSync(path))
}

/** A path as a user wrote it, with either kind of slash, so that a project works on any system. */
export function resolveWritten(from: string, path: string): string {
  return resolve(from, path.replaceAll("\\", "/"))
}

/** The files at any depth under a folder that have an ending, sorted, with `/` between names. */
export function listFiles(folder: string, ending: string): string[] {
  const options = { cwd: folder, ignore: "**/node_modules/**", caseSensitiveMatch: false }
  return globSync(`**/*${ending}`, { ...options, expandDirectories: false }).sort()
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
