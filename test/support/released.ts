import { createHash } from "node:crypto"
import { cpSync, readdirSync, readFileSync, renameSync } from "node:fs"
import { join } from "node:path"
import { parseReplay } from "../../sim/replays/replay"
import { ReplayPlayer } from "../../sim/replays/replay-player"
import { loadVm } from "../../tools/build/vm-binary"
import { PACKAGE_ROOT } from "../../tools/paths"

/** What a release made. If a test of these fails, write a migration: the files never change. */
export function releasedFixtures(name: string) {
  const folder = join(PACKAGE_ROOT, "test/fixtures", name)
  const read = (file) => readFileSync(join(folder, file), "utf8")
  return {
    read,
    recordedMoves: (replay) => changes(read(`replays/${replay}.moves.txt`).trim().split("\n")),
    playedMoves: (replay, program) => play(read(`replays/${replay}.replay.json`), program),
    /** Sources are stored as .ts.txt, so that no tool takes them for this checkout's own. */
    copy(from, to) {
      cpSync(join(folder, from), to, { recursive: true })
      for (const file of readdirSync(join(folder, from), { recursive: true, encoding: "utf8" })) {
        if (file.endsWith(".ts.txt")) renameSync(join(to, file), join(to, file.slice(0, -4)))
      }
    },
  }
}

/** Of a story's state, only the page and the row are the same in every version. */
const moveOf = ({ event, game, state }) =>
  `${event} ${(/dragon|dungeon/.test(game) ? state.slice(0, 2) : state).join(" ")}`

/** Ticks that only animate are no moves. */
const changes = (moves) =>
  moves.filter(
    (move, at) => !move.startsWith("tick") || move.slice(4) !== moves[at - 1].replace(/^\w+/, ""),
  )

function play(file, program) {
  const firmware = { vm: loadVm(), program: program.bytes }
  const player = new ReplayPlayer(parseReplay(file, "the replay"), firmware, true)
  const moves = []
  player.handheld.on("game", (report) => moves.push(moveOf(report)))
  player.cue().run()
  return changes(moves)
}

/** A long state is recorded as its hash. */
export function shortened(move: string) {
  const [, event, state] = /^(\w+) (.*)$/.exec(move)
  const hash = createHash("sha256").update(state).digest("hex").slice(0, 8)
  return move.length > 60 ? `${event} #${hash}` : move
}
