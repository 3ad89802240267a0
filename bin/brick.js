#!/usr/bin/env node
// tsx would otherwise leave a cache in the system's temporary folder.
process.env.TSX_DISABLE_CACHE = "1"
const { register } = await import("tsx/esm/api")
register({ tsconfig: false })
await import("../tools/cli.ts")
