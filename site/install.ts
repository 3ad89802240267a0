import type { Build, FlashState, Manifest } from "esp-web-tools/dist/const"
import { flash } from "esp-web-tools/dist/flash"
import { ESPLoader, Transport } from "esptool-js"
import { UserError } from "../lib/errors"
import { tooNewChip } from "../lib/usb/advice"
import { find } from "../lib/browser/dom"
import type { Connection } from "./connection"
import type { ImagePart, SiteBoard } from "./site-data"
import { runTask } from "./task"
import { askForPort, WILL_NOT_OPEN } from "./web-serial"

// esp-web-tools' own button and dialog are not used: they erase the whole chip, or offer to, even
// for an update.

const STATUS = "#installed"
const ROM_BAUD_RATE = 115_200
const NO_ANSWER =
  "the board does not answer. Hold its BOOT button as you plug it in, let go, and try again."
const BROKE_OFF =
  "the install broke off. The board is not harmed: plug it in, and do the same again."

export function offerInstall(chosen: () => SiteBoard, connection: Connection): void {
  for (const choice of ["first", "update"] as const) {
    find(`#install-${choice}`).onclick = () =>
      runTask(STATUS, async () => {
        if (location.protocol === "file:") {
          throw new UserError(
            "a page that is opened as a file cannot install. Put the site on a web server.",
          )
        }
        const { chip, images } = chosen()
        const port = await askForPort()
        const question = "A first install erases any players, scores and saves on the board. Go on?"
        if (!images || (choice === "first" && !confirm(question))) return "Nothing was changed."
        await connection.close()
        await requireOpening(port)
        if (chip === "ESP32-C3") await refuseNewerRevision(port, chip, images.newestRevision)
        await write(port, chip, images[choice])
        const done = choice === "first" ? "Installed." : "Updated, and the saves are kept."
        return `${done} If the board does not start by itself, press its reset button.`
      })
  }
}

/** esp-web-tools would report a busy port as a board that does not answer. */
async function requireOpening(port: SerialPort): Promise<void> {
  await port.open({ baudRate: ROM_BAUD_RATE }).catch(() => {
    throw new UserError(WILL_NOT_OPEN)
  })
  await port.close()
}

/** esptool makes this check, and esp-web-tools does not. */
async function refuseNewerRevision(
  port: SerialPort,
  chip: string,
  newest = Infinity,
): Promise<void> {
  const transport = new Transport(port)
  const loader = new ESPLoader({ transport, baudrate: ROM_BAUD_RATE })
  const description = await loader
    .detectChip()
    .then(() => loader.chip.getChipDescription(loader))
    .finally(() => transport.disconnect())
    .catch(() => {
      throw new UserError(NO_ANSWER)
    })
  const [, major, minor] = /revision v(\d+)\.(\d+)/.exec(description) ?? []
  if (loader.chip.CHIP_NAME === chip && 100 * Number(major) + Number(minor) > newest) {
    const limit = `${Math.floor(newest / 100)}.${newest % 100}`
    throw new UserError(tooNewChip(chip, `${major}.${minor}`, limit))
  }
}

async function write(port: SerialPort, chip: string, parts: ImagePart[]): Promise<void> {
  const builds = [{ chipFamily: chip as Build["chipFamily"], parts }]
  const manifest: Manifest = { name: document.title, version: "", builds }
  const progress = find<HTMLProgressElement>("#progress")
  let last: FlashState | undefined
  const onState = (state: FlashState): void => {
    last = state
    if (state.state === "writing") progress.value = state.details.percentage
  }
  progress.removeAttribute("value")
  progress.hidden = false
  // Only the sectors of the parts are erased. It also throws if the port goes while it tidies up.
  await flash(onState, port, location.href, manifest, false).catch(() =>
    port.close().catch(() => {}),
  )
  progress.hidden = true
  if (last?.state !== "finished") throw new UserError(adviceOn(last, chip))
}

function adviceOn(last: FlashState | undefined, chip: string): string {
  const advice: Record<string, string> = {
    failed_initialize: NO_ANSWER,
    not_supported: `the chip is an ${last?.chipFamily}, not an ${chip}. Nothing was written. Pick its board in step 1.`,
    failed_firmware_download:
      "the image could not be fetched. Nothing was written. Check the network, and reload.",
  }
  return (last?.state === "error" && advice[last.details.error]) || BROKE_OFF
}
