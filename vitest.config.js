import { defineConfig } from "vitest/config"

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build-first.ts",
    setupFiles: "test/support/matchers.ts",
    maxWorkers: "100%",
    // Generous, because a test may compile, and no test is a measure of speed.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
})
