/** Source files by their path from the project's root, with `/` between names. */
export type Sources = Map<string, string>

/** Bytes that stay in flash, and count as neither code nor heap. */
export function hexLiteral(bytes: Uint8Array): string {
  return `hex\`${Buffer.from(bytes).toString("hex")}\``
}

/** A module of tables: `game-over` becomes `export const GAME_OVER_TUNE`. */
export function tableModule(tables: Map<string, Uint8Array>, suffix: string): string {
  return [...tables]
    .map(([name, bytes]) => `export const ${constantName(name)}${suffix} = ${hexLiteral(bytes)}\n`)
    .join("")
}

export function constantName(name: string, unwanted = /[^A-Z0-9]/g): string {
  return name.toUpperCase().replace(unwanted, "_").replace(/^\d/, "_$&")
}
