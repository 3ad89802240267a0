import { afterAll, vi } from "vitest"

// The next file may run in the same worker.
afterAll(() => {
  vi.restoreAllMocks()
  vi.unstubAllEnvs()
  vi.useRealTimers()
})
