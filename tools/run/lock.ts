import { mkdirSync, rmdirSync, statSync } from "node:fs"

/** A lock is held for milliseconds, so one this old was left by a process that was killed. */
const STALE_MS = 5000
const RETRY_MS = 10

/**
 * Runs `action` while no other process that locks `file` does. The usual library for this handles
 * signals itself, which would make `brick run` deaf to Ctrl+C until it had finished.
 */
export function withLock(file: string, action: () => void): void {
  const lock = `${file}.lock`
  while (!take(lock)) {
    const takenAt = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()
    if (Math.abs(Date.now() - takenAt) > STALE_MS) release(lock)
    else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS)
  }
  try {
    action()
  } finally {
    release(lock)
  }
}

/** Making a folder succeeds for only one of those who try, on every system. */
function take(lock: string): boolean {
  try {
    mkdirSync(lock)
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false
    throw error
  }
}

function release(lock: string): void {
  try {
    rmdirSync(lock)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error
  }
}
