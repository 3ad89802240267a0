import { quote, UserError } from "../lib/errors"
import { datedName } from "../lib/file-names"
import type { Saves } from "../lib/saves/flash-store"
import { describeReplacement, describeSaves, parseReplacement } from "../lib/saves/replacement"
import { formatSaves } from "../lib/saves/saves-file"
import { backUp, backUpOrExplain, caveatOn, restore, worthCopying } from "../lib/usb/saves"
import { BrowserSaves } from "../lib/browser/browser-saves"
import { find } from "../lib/browser/dom"
import { download, JSON_TYPE, offerUpload } from "../lib/browser/files"
import type { Connection } from "./connection"
import { runTask } from "./task"

const STATUS = "#copied"
const UNCHANGED = "Nothing was changed."

/** The buttons that copy saves between the board, a file and the playable page. */
export function offerCopies(connection: Connection, gameIds: string[]): void {
  const page = new BrowserSaves(1)
  const onClick = (button: string, work: () => Promise<string>): void => {
    find(button).onclick = () => runTask(STATUS, work)
  }

  async function fromBoard(): Promise<Saves> {
    const saves = await backUpOrExplain(connection.board, gameIds)
    if (!saves.size) throw new UserError("the board has no saves yet.")
    return saves
  }

  async function toBoard(saves: Saves, name: string): Promise<string> {
    const { board } = connection
    if (!agrees(await backUp(board, gameIds), saves, name)) return UNCHANGED
    let copy = ""
    await restore(board, saves, gameIds, (replaced) => (copy = toFile(replaced, "replaced-saves")))
    const kept = copy && ` What it had is in your downloads, as ${copy}.`
    return `The board now has ${describeSaves(saves)}.${kept}`
  }

  onClick("#board-to-file", async () => {
    const saves = await fromBoard()
    return `Backed up ${describeSaves(saves)} to ${toFile(saves, "saves")}, in your downloads.${caveatOn(saves)}`
  })

  offerUpload("#file-to-board", "#saves-file", (text, name) =>
    runTask(STATUS, () => toBoard(parseReplacement(text, name), name)),
  )

  onClick("#board-to-page", async () => {
    const saves = await fromBoard()
    if (!agrees(worthCopying(page.read()), saves, "The board")) return UNCHANGED
    if (!page.replace(saves)) {
      throw new UserError("this browser's storage is blocked or full. Back up to a file instead.")
    }
    return `The handheld on this site now has ${describeSaves(saves)}.${caveatOn(saves)}`
  })

  onClick("#page-to-board", () => {
    const saves = worthCopying(page.read())
    if (!saves.size)
      throw new UserError("the handheld on this site has no saves yet. Play it first.")
    return toBoard(saves, "The handheld on this site")
  })
}

function agrees(current: Saves, incoming: Saves, name: string): boolean {
  return !current.size || confirm(`${describeReplacement(current, incoming, name)}\nGo on?`)
}

/** Returns the file's name, in quotes. */
function toFile(saves: Saves, subject: string): string {
  const name = datedName(subject, "json")
  download(name, formatSaves(saves), JSON_TYPE)
  return quote(name)
}
