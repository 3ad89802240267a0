import { expect } from "vitest"
import type { Handheld } from "../../sim/host/handheld"
import { LiveHandheld } from "../../sim/host/live-handheld"
import { buildId, formatReplay, parseReplay } from "../../sim/replays/replay"
import { ReplayPlayer } from "../../sim/replays/replay-player"
import { loadVm } from "../../tools/build/vm-binary"
import { simulator, TestHandheld } from "./handheld"
import { showsText } from "../../tools/testing/read-screen"

export const firmware = { vm: loadVm(), program: simulator.bytes }

/** Each picture of the latest recording, with its time. */
function watch(handheld: Handheld) {
  const seen = { frames: [], recording: false, startedAt: 0 }
  handheld.on("fault", expect.unreachable).on("panic", expect.unreachable)
  handheld.on("recording", (recording) => {
    seen.recording = !!recording
    if (recording) Object.assign(seen, { frames: [], startedAt: handheld.clock.now })
  })
  handheld.on("frame", (frame) => {
    if (seen.recording) seen.frames.push({ at: handheld.clock.now - seen.startedAt, frame })
  })
  return seen
}

/** A handheld as the page and the terminal run it, at the home screen. */
export class Player extends LiveHandheld {
  seen = watch(this)
  shows = TestHandheld.prototype.shows
  pick = TestHandheld.prototype.pick
  keys = TestHandheld.prototype.keys

  constructor(saves = undefined, seed = 1, place = {}, trace = false) {
    super({ ...firmware, ...place, saves, launch: { seed, trace } })
    this.boot().keys("right wait:300")
    if (!saves) this.pick("Play as guest").pick("Proceed")
  }

  showed(text: string) {
    return this.seen.frames.some(({ frame }) => showsText(frame, text))
  }

  /** Plays the replay from its file, and expects the same pictures at the same times. */
  expectSameInReplay() {
    const replay = parseReplay(formatReplay(this.recorder.latest()), "it")
    const player = new ReplayPlayer(replay, firmware)
    const seen = watch(player.handheld)
    player.cue()
    while (!player.ended) player.run(17)
    const listed = ({ frames }) => frames.map(({ at, frame }) => `${at} ${buildId(frame.bytes)}`)
    expect(listed(seen)).toEqual(listed(this.seen))
    expect(seen.frames.length).toBeGreaterThan(1)
    return replay
  }
}
