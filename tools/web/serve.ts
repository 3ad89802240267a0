import open from "open"
import { printable, UserError } from "../../sim/errors"
import { buildSimulator } from "../build/program"
import { describeFileError } from "../files"
import { loadProject, type Project } from "../project"
import { buildPage } from "./page"
import { PageServer, USUAL_PORT } from "./server"
import { buildOnChange } from "./watch"

/** Serves the page until the process is ended, and rebuilds it whenever a source is saved. */
export async function servePage(port: number | undefined, opensBrowser: boolean): Promise<void> {
  const project = loadProject()
  const server = new PageServer()
  const listeningOn = await server.listen(port)
  let started = false

  await buildOnChange(project, async () => {
    let current: Project | undefined
    try {
      current = loadProject()
      server.showPage(await buildPage(await buildSimulator(current)))
      if (started) console.log("Rebuilt.")
    } catch (error) {
      const known = error instanceof UserError ? error.message : describeFileError(error)
      const message = printable(known ?? (error as Error).stack ?? String(error))
      console.error(`brick: ${message}`)
      server.showError(message)
    }
    return current
  })

  started = true
  console.log(`Pocket Brick is at ${server.url}\nSave a source to rebuild it. Ctrl+C stops.`)
  if (port === undefined && listeningOn !== USUAL_PORT) {
    console.log(`Port ${USUAL_PORT} is in use, and the browser keeps other saves for this one.`)
  }
  // With no browser to open, the address above is all that is needed.
  if (opensBrowser) (await open(server.url).catch(() => undefined))?.on("error", () => {})
}
