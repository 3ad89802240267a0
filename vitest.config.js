import { availableParallelism } from "node:os"
import { defineConfig } from "vitest/config"

/** These replace modules, which a worker that has run other tests would have loaded already. */
const MOCKING = ["test/tools/usb/commands{,.long}.test.ts"]

const LONG = "test/**/*.long.test.ts"
const EVERY = "test/**/*.test.ts"

const shared = {
  setupFiles: ["test/support/matchers.ts", "test/support/tidy-up.ts"],
  // Generous, because a test may compile, and no test is a measure of speed.
  testTimeout: 300_000,
  hookTimeout: 300_000,
}

/** `--mode quick` and `--mode long` share the files between them. With no mode, every file runs. */
function leftOut(mode) {
  if (mode === "quick") return [LONG]
  return mode === "long" ? ["test/**/!(*.long).test.ts"] : []
}

export default defineConfig(({ mode }) => ({
  test: {
    globalSetup: "test/support/build-first.ts",
    // Many tests spend their time waiting for a browser, a terminal or npm.
    maxWorkers: availableParallelism() + 1,
    projects: [
      // A worker goes from file to file, because a compiler that is warm takes half the time.
      {
        test: {
          ...shared,
          name: "all",
          include: [EVERY],
          exclude: [...MOCKING, ...leftOut(mode)],
          isolate: false,
        },
      },
      { test: { ...shared, name: "mocking", include: MOCKING, exclude: leftOut(mode) } },
    ],
  },
}))
