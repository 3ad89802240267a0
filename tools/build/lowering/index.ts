import { addRuntime } from "./runtime"

/** What makes ordinary TypeScript compile, and mean what it means in Node. A later one is asked first. */
export const LOWERINGS = [addRuntime]
