/** An object of a Tiled map. Its top left corner and its size are in the map's pixels. */
export interface Place {
  name: string
  x: number
  y: number
  width: number
  height: number
  /** Its custom properties. */
  properties: Record<string, number | string | boolean>
}

/**
 * The places whose name, class or layer is `name`, in the order of the map's file.
 *
 * `places` stays in flash. It has a line for each: its names between tabs, a carriage return, and its JSON.
 */
export function placesIn(places: string, name: string): Place[] {
  const found: Place[] = []
  const key = "\t" + name + "\t"
  for (let at = places.indexOf(key); at >= 0; at = places.indexOf(key, at)) {
    const start = places.indexOf("\r", at) + 1
    at = places.indexOf("\n", start)
    found.push(JSON.parse(places.slice(start, at)) as Place)
  }
  return found
}

/** The first such place, which must exist. */
export function placeIn(places: string, name: string): Place {
  const found = placesIn(places, name)
  if (found.length === 0) throw new Error(`the map has no place named "${name}".`)
  return found[0]
}
