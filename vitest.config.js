import { availableParallelism } from "node:os"
import { defineConfig } from "vitest/config"

/** These replace modules, which a worker that has run other tests would have loaded already. */
const MOCKING = ["test/tools/usb/commands.test.ts"]

const shared = {
  setupFiles: ["test/support/matchers.ts", "test/support/tidy-up.ts"],
  // Generous, because a test may compile, and no test is a measure of speed.
  testTimeout: 300_000,
  hookTimeout: 300_000,
}

export default defineConfig({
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
          include: ["test/**/*.test.ts"],
          exclude: MOCKING,
          isolate: false,
        },
      },
      { test: { ...shared, name: "mocking", include: MOCKING } },
    ],
  },
})
