/** The function in a game's "./assets" that lists the sprites which it draws as tiles. */
export const TILE_SETS = "tileSetsToPrepare"

/** src/ui/tile-map.ts keeps no more than these ready. */
const MOST_SETS = 3

/** That function, for code that calls `drawMap`. It lists what is named in a call, or named as tiles. */
export function tileSetsSource(code: string, sprites: string[]): string {
  if (!/\bdrawMap\b/.test(code)) return ""
  const calls = code.matchAll(/\bdrawMap\s*\([^;]{1,200}?,\s*([A-Z_][A-Z\d_]*)\s*,/g)
  const drawn = [...calls].map(([, name]) => name).filter((name) => sprites.includes(name))
  const sets = new Set([...drawn, ...sprites.filter((name) => /TILE_?S(ET)?$/.test(name))])
  if (!sets.size) return ""
  const list = [...sets].slice(0, MOST_SETS).join(", ")
  return `export function ${TILE_SETS}(): Buffer[] { return [${list}] }\n`
}
