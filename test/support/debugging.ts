import { once } from "node:events"
import { connect, createServer } from "node:net"
import { join } from "node:path"
import { writeWhole } from "../../tools/files"

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const { port } = server.address() as { port: number }
  await once(server.close(), "close")
  return port
}

/** Is an editor that comes and goes at once, which ends the server of `brick debug`. */
export async function endSession(port: number) {
  const request = JSON.stringify({ seq: 1, type: "request", command: "disconnect" })
  const socket = connect(port, "127.0.0.1").end(
    `Content-Length: ${request.length}\r\n\r\n${request}`,
  )
  await once(socket.resume(), "close")
}

export const PROBE_GAME = `import { clearScreen, drawText, Game, Key, playing } from "pocket-brick"

let ticks = 0
const trail: number[] = []

function twice(amount: number): number {
  const doubled = amount * 2
  return doubled
}

function unused(): number {
  return 1
}

function press(key: Key): void {
  const LIMIT = 3
  const ball = { name: "ball " + key, at: [key, 0.5], bytes: hex\`0102\` }
  // Nothing is on this line.
  for (let turn = 0; turn < LIMIT; turn += 1) {
    const gain = twice(turn)
    if (gain > 2) trail.push(gain)
  }
  trail.forEach((item) => {
    playing.score += item + ball.at[0]
  })
  console.log("pressed", key)
  if (key === Key.Down) throw new Error("no way down")
  if (key === Key.Left) stray.start()
}

async function stray(): Promise<void> {
  throw new RangeError("nobody waits")
}

function tick(): number {
  ticks += 1
  return 100
}

function draw(): void {
  clearScreen()
  drawText("Moves " + trail.length, 0, 0)
}

export const game: Game = {
  id: "probe", title: "Probe", icon: hex\`01010101\`, help: "",
  start: () => 100, load: (state) => { trail.push(state[0]); return 100 },
  save: () => [trail.length], press, tick, draw,
}
`

/** The number of the line of that game that holds some text. */
export const lineOf = (text: string) =>
  PROBE_GAME.split("\n").findIndex((line) => line.includes(text)) + 1

/** Makes a folder a project that starts in that game, and returns the game's file. */
export function writeProbeProject(root: string) {
  const settings = { games: ["./games/probe"], link: false, start: "probe" }
  writeWhole(join(root, "devicescript.json"), JSON.stringify(settings))
  const file = join(root, "games/probe/game.ts")
  writeWhole(file, PROBE_GAME)
  return file
}
