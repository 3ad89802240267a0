import { join, resolve, sep } from "node:path"
import type { Board } from "../../lib/board"
import { printable, quote, UserError } from "../../lib/errors"
import { loadBoard, loadBoards } from "../boards/load"
import { moduleOf } from "../boards/modules"
import { buildSimulator } from "../build/program"
import { printWarnings } from "../build/warnings"
import { displayPath, readBytes, remove, writeWhole } from "../files"
import { PACKAGE_ROOT } from "../paths"
import type { Project } from "../project"
import { gameIds } from "../usb/game-ids"
import { buildPage } from "../web/page"
import { type BoardFiles, boardFiles, IMAGES } from "./board-files"
import { firmwareSource } from "./firmware"
import { buildFlashPage } from "./flash-page"

export interface SiteOptions {
  board?: string
  firmware?: string
}

/** The playable page's link to flash.html, which is hidden where there is no such page. */
const LINK = '<a id="build" href="flash.html"'
const LICENCE = "firmware-licence.txt"

/**
 * Writes dist/site/. Nothing is written until all of it is built. It then throws if the site lacks
 * images that it was meant to have, so that a workflow does not publish it.
 */
export async function writeSite(project: Project, options: SiteOptions): Promise<void> {
  const folder = join(project.root, "dist/site")
  const images = join(folder, IMAGES)
  const firmwareOf = firmwareSource(options.firmware)
  if (options.firmware && (resolve(options.firmware) + sep).startsWith(images + sep)) {
    throw new UserError(`--firmware: ${quote(options.firmware)} is about to be replaced. Move it.`)
  }
  const boards = await chooseBoards(project, options.board)
  const simulator = await buildSimulator(project)
  const playable = await buildPage(simulator, project)
  printWarnings(project, simulator)
  const built: BoardFiles[] = []
  for (const board of boards) {
    const made = await boardFiles(project, board, firmwareOf)
    console.log(
      printable(`${board.id}: ${made.problem ? `no image, as ${made.problem}` : "ready"}`),
    )
    built.push(made)
  }
  const site = { boards: built.map(({ board }) => board), gameIds: gameIds(project) }
  const flashPage = await buildFlashPage(site, project.name)

  // No image of an earlier build may outlive its firmware or its board.
  remove(images)
  for (const [name, content] of built.flatMap(({ files }) => [...files])) {
    writeWhole(join(images, name), content)
  }
  writeWhole(join(folder, LICENCE), readBytes(join(PACKAGE_ROOT, "tools/site", LICENCE)))
  writeWhole(join(folder, "index.html"), playable.replace(`${LINK} hidden`, LINK))
  writeWhole(join(folder, "flash.html"), flashPage)
  const ready = built.filter(({ problem }) => !problem).length
  const failure = failureOf(built, options)
  console.log(
    `${printable(displayPath(folder))}: the site, with images for ${ready} of ${built.length} ` +
      `${built.length === 1 ? "board" : "boards"}.${failure ? "" : " Put it on any web server."}`,
  )
  if (failure) throw new UserError(failure)
}

/** A board may be left out by choice: by the firmware's folder, or by the program's size. */
function failureOf(built: BoardFiles[], { firmware }: SiteOptions): string | undefined {
  const missing = built.filter(({ problem }) => problem)
  if (missing.length === built.length) {
    return `the site has no image for any board, as ${missing[0].problem}`
  }
  const notDownloaded = firmware === undefined && missing.find(({ lacksFirmware }) => lacksFirmware)
  return notDownloaded
    ? `the site has no image for ${notDownloaded.board.id}, as ${notDownloaded.problem}`
    : undefined
}

/** The one that is named; or else all: the project's own, and then the easiest first. */
async function chooseBoards(project: Project, named?: string): Promise<Board[]> {
  if (named !== undefined) return [await loadBoard(named)]
  const usual = await loadBoard(project.board)
  const others = (await loadBoards(project)).filter(({ id }) => id !== usual.id)
  const effort = (board: Board): number =>
    board.readyMade ? 0 : moduleOf(board).chip === "rp2040" ? 1 : 2
  return [usual, ...others.sort((a, b) => effort(a) - effort(b))]
}
