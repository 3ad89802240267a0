import { UserError } from "../lib/errors"
import type { DebugInfo } from "../lib/program"
import { findBoards, onlyBoard, type UsbBoard } from "../lib/usb/board"
import { Bus } from "../lib/usb/bus"
import { type Build, followLog, introduce } from "../lib/usb/log"
import { ignoreUnplugged, type Port } from "../lib/usb/port"
import { create, find } from "../lib/browser/dom"
import { attempt } from "../lib/browser/notices"
import type { SiteBoard } from "./site-data"
import { askForPort, openPort } from "./web-serial"

const LOG_LINES = 1000

/** The page's line to a running board. It shows the log for as long as it is open. */
export class Connection {
  private readonly button = find<HTMLButtonElement>("#connect")
  private readonly log = find("#log")
  private port: Port | undefined
  private found: UsbBoard[] = []
  /** The kind of board that was unplugged, which is taken up again when it comes back. */
  private awaited: string | undefined

  constructor(
    private readonly boards: SiteBoard[],
    private readonly chosen: () => SiteBoard,
  ) {
    this.button.onclick = () =>
      attempt(async () => (this.port ? this.close() : this.follow(await askForPort())))
    navigator.serial.addEventListener("connect", ({ target }) => {
      const serial = target as SerialPort
      if (this.awaited === kindOf(serial)) void attempt(() => this.follow(serial))
    })
  }

  get board(): UsbBoard {
    if (!this.found.length) throw new UserError("connect the board first.")
    return onlyBoard(this.found)
  }

  async close(status = "Not connected."): Promise<void> {
    const { port } = this
    this.port = this.awaited = undefined
    this.found = []
    this.show(status)
    await port?.close()
  }

  private async follow(serial: SerialPort): Promise<void> {
    this.awaited = undefined
    const port = (this.port = await openPort(serial))
    this.show("Connecting…")
    try {
      const bus = new Bus(port)
      const found = await findBoards(bus)
      const { build, lines } = await introduce(found, (id) => this.buildFor(id))
      if (this.port !== port) return
      this.found = found
      this.show(lines.join("\n"))
      await followLog(bus, build, (line) => this.addLine(line))
    } catch (error) {
      // The user has closed it.
      if (this.port !== port) return
      await this.close()
      ignoreUnplugged(error)
      this.awaited = kindOf(serial)
      this.show("The board has gone. Plug it in again, and press Connect if nothing happens.")
    }
  }

  private async buildFor(flashedAs?: string): Promise<Build | undefined> {
    const { id, images } = this.boards.find(({ id }) => id === flashedAs) ?? this.chosen()
    if (!images) return undefined
    // A page that is opened as a file cannot fetch, and does without source lines.
    const debug = await fetch(images.debug)
      .then((response) => response.json() as Promise<DebugInfo>)
      .catch(() => undefined)
    return { board: id, hash: images.programHash, debug }
  }

  private show(status: string): void {
    find("#connection").textContent = status
    this.button.textContent = this.port ? "Disconnect" : "Connect"
    find<HTMLFieldSetElement>("#copies").disabled = !this.found.length
  }

  private addLine(line: string): void {
    const { log } = this
    const wasAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < log.clientHeight / 4
    log.append(create("span", `${line}\n`))
    if (log.childElementCount > LOG_LINES) log.firstElementChild?.remove()
    if (wasAtEnd) log.scrollTop = log.scrollHeight
  }
}

function kindOf(serial: SerialPort): string {
  return JSON.stringify(serial.getInfo())
}
