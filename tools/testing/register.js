// Lets Node load this package's TypeScript. The project's tsconfig.json is for the device, not this.
process.env.TSX_DISABLE_CACHE = "1"
const { register } = await import("tsx/esm/api")
register({ tsconfig: false })
