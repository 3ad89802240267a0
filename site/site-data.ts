// What `brick site` puts in flash.html. Paths are relative to that page, and escaped as in a URL.

export interface ImagePart {
  path: string
  /** Where in flash it goes. */
  offset: number
}

/** The files for a board whose firmware could be had. */
export interface Images {
  first: ImagePart[]
  update: ImagePart[]
  programHash: string
  /** The path of what turns an exception's addresses into source lines. */
  debug: string
  /** Of the chip, as 100 × major + minor. */
  newestRevision?: number
}

export interface SiteBoard {
  id: string
  title: string
  /** As people and esp-web-tools write it: RP2040, ESP32-C3. */
  chip: string
  isReadyMade: boolean
  parts: string[]
  picture: string
  wires: { pin: string; wiredTo: string; colour: string }[]
  notes: string[]
  /** How to make an RP2040 show its drive. An ESP32 has none. */
  bootsel?: string
  images?: Images
}

export interface SiteData {
  /** The project's own comes first. */
  boards: SiteBoard[]
  gameIds: string[]
}
