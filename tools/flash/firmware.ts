import { UF2Flags } from "uf2"
import { viewOf } from "../../lib/bytes"
import { quote, UserError } from "../../lib/errors"
import type { Chip } from "../boards/modules"
import { CHIPS, merge, type Region } from "./chips"
import { decodeConfig } from "./firmware-config"
import { looksLikeUf2, readUf2, RP2040_FAMILY } from "./uf2"

export interface Firmware {
  /** All of it, from the chip's first firmware address. */
  code: Region
  /** Whether it carries DeviceScript's board settings, as every stock file does. */
  isRecognised: boolean
  /** The newest revision of an ESP32 that it starts on, as 100 × major + minor. */
  newestRevision?: number
}

type Refuse = (problem: string) => never

const ESP_IMAGE_MAGIC = 0xe9
const ESP_CHIP_IDS = { esp32: 0, esp32c3: 5, esp32s3: 9 }
const ESP_NEWEST_REVISION_AT = 17
const ESP_HEADER_SIZE = 24
const ESP_APPLICATION_AT = 0x10000
const ESP_APPLICATION_MAGIC = 0xabcd5432
/** The start of the empty program that every firmware holds. Its version's minor and major follow. */
const VERSION_MARK = Buffer.from("446576530a6e29f10000", "hex")
/** That of the pinned compiler's bytecode. Older firmware rejects it, and shows nothing. */
const BYTECODE = { major: 2, minor: 16 }
const CUT_OFF = "is cut off or damaged"

/** Checks that a file is whole firmware for this chip. `name` is for messages. */
export function parseFirmware(file: Uint8Array, chip: Chip, name: string): Firmware {
  const layout = CHIPS[chip]
  const refuse: Refuse = (problem) => {
    throw new UserError(`${quote(name)} ${problem}. This board needs a whole ${layout.file}.`)
  }
  const regions = chip === "rp2040" ? uf2Regions(file, refuse) : [espRegion(file, chip, refuse)]
  const outside = ({ address, bytes }: Region): boolean =>
    address < layout.firmwareAt || address + bytes.length > layout.storeAt
  if (regions.some(outside))
    refuse("reaches beyond the firmware's place: it may hold a program already")
  if (!regions.some(({ address }) => address === layout.firmwareAt)) refuse(CUT_OFF)

  const config = decodeConfig(merge(regions).bytes.subarray(layout.configAt - layout.firmwareAt))
  if ((config?.archId ?? chip) !== chip)
    refuse(`is firmware for another chip, ${quote(config?.archId)}`)
  // An RP2040's settings lie far beyond its code, and are about to be replaced.
  const code = merge(regions.filter(({ address }) => address < layout.configAt))
  refuseOldVersion(code.bytes, name, layout.file)
  const newestRevision =
    chip === "rp2040" ? undefined : viewOf(file).getUint16(ESP_NEWEST_REVISION_AT, true)
  // An image that sets no limit has 0 there, or 0xffff.
  return { code, isRecognised: !!config, newestRevision: newestRevision || undefined }
}

/** A file without the mark passes. */
function refuseOldVersion(code: Uint8Array, name: string, wanted: string): void {
  const at = Buffer.from(code).indexOf(VERSION_MARK)
  if (at < 0) return
  const [minor, major] = code.subarray(at + VERSION_MARK.length)
  if (major < BYTECODE.major || (major === BYTECODE.major && minor < BYTECODE.minor)) {
    throw new UserError(
      `${quote(name)} is DeviceScript ${major}.${minor}, which is too old to run this program. ` +
        `Use a ${wanted} of version ${BYTECODE.major}.${BYTECODE.minor} or later.`,
    )
  }
}

function uf2Regions(file: Uint8Array, refuse: Refuse): Region[] {
  if (file[0] === ESP_IMAGE_MAGIC) refuse("is firmware for another chip, an ESP32")
  if (!looksLikeUf2(file)) refuse("is no UF2 file")
  const blocks = (readUf2(file) ?? refuse(CUT_OFF)).filter(
    ({ flags }) => !(flags & UF2Flags.notMainFlash),
  )
  if (blocks.some(({ boardFamily }) => boardFamily !== RP2040_FAMILY)) {
    refuse("is firmware for another chip than the RP2040")
  }
  return blocks.map(({ flashAddress, payload }) => ({ address: flashAddress, bytes: payload }))
}

function espRegion(file: Uint8Array, chip: Exclude<Chip, "rp2040">, refuse: Refuse): Region {
  const { name, firmwareAt } = CHIPS[chip]
  if (looksLikeUf2(file)) refuse(`is a UF2 file, for another chip than the ${name}`)
  if (file[0] !== ESP_IMAGE_MAGIC) refuse("is no ESP32 image")
  const applicationAt = ESP_APPLICATION_AT - firmwareAt
  if (file.length < applicationAt + ESP_HEADER_SIZE) refuse(CUT_OFF)
  const view = viewOf(file)
  if (view.getUint16(12, true) !== ESP_CHIP_IDS[chip])
    refuse(`is firmware for another chip than the ${name}`)
  if (view.getUint32(32, true) === ESP_APPLICATION_MAGIC) refuse("has no boot loader")
  if (file[applicationAt] === ESP_IMAGE_MAGIC && !isWholeEspImage(file.subarray(applicationAt)))
    refuse(CUT_OFF)
  return { address: firmwareAt, bytes: file }
}

/** After the header come segments, each an address, a length and that many bytes; then a checksum. */
function isWholeEspImage(image: Uint8Array): boolean {
  let at = ESP_HEADER_SIZE
  for (let segment = 0; segment < image[1] && at < image.length; segment++) {
    at += 8 + (at + 8 <= image.length ? viewOf(image).getUint32(at + 4, true) : 0)
  }
  return at < image.length
}
