import type { Board } from "../../lib/board"
import { UserError } from "../../lib/errors"
import type { ImagePart, Images, SiteBoard } from "../../site/site-data"
import { hashOfProgram } from "../../lib/usb/board"
import { buildBoard } from "../boards/build"
import { moduleOf } from "../boards/modules"
import { wiringPicture } from "../boards/picture"
import { partsOf, wiresOf, wiringNotes } from "../boards/wiring"
import { CHIPS } from "../flash/chips"
import type { Firmware } from "../flash/firmware"
import { joinImage } from "../flash/image"
import type { Project } from "../project"
import type { FirmwareSource } from "./firmware"

export const IMAGES = "images"

export interface BoardFiles {
  board: SiteBoard
  /** By their names in the folder of images. */
  files: Map<string, string | Uint8Array>
  /** Why it has no images. */
  problem?: string
  lacksFirmware?: boolean
}

/** All that the site has of one board. */
export async function boardFiles(
  project: Project,
  board: Board,
  firmwareOf: FirmwareSource,
): Promise<BoardFiles> {
  const { chip, bootsel } = moduleOf(board)
  const files: BoardFiles["files"] = new Map()
  const add = (ending: string, content: string | Uint8Array): string => {
    files.set(board.id + ending, content)
    return `${IMAGES}/${encodeURIComponent(board.id + ending)}`
  }

  async function addImages(firmware: Firmware): Promise<Images> {
    const { bytes: program, debug } = await buildBoard(project, board)
    const image = (name: string, update: boolean): ImagePart[] =>
      joinImage({ board, firmware, program, link: project.link, update }).map((file, index) => ({
        path: add(
          `${name}${index ? "-program" : ""}.${chip === "rp2040" ? "uf2" : "bin"}`,
          file.bytes,
        ),
        offset: file.address,
      }))
    return {
      first: image("", false),
      update: image("-update", true),
      programHash: hashOfProgram(program),
      debug: add("-lines.json", JSON.stringify(debug)),
      newestRevision: firmware.newestRevision,
    }
  }

  const described: SiteBoard = {
    id: board.id,
    title: board.title,
    chip: CHIPS[chip].name,
    isReadyMade: !!board.readyMade,
    parts: partsOf(board),
    picture: add(".svg", wiringPicture(board)),
    wires: wiresOf(board),
    notes: wiringNotes(board),
    bootsel,
  }
  let firmware: Firmware | undefined
  try {
    firmware = await firmwareOf(chip)
    return { board: { ...described, images: await addImages(firmware) }, files }
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    return { board: described, files, problem: error.message, lacksFirmware: !firmware }
  }
}
