import type { Frame } from "../../../sim/host/frame"
import type { Button } from "../../../sim/host/controls"
import { Random } from "../../../src/core/random"
import { isHome } from "../../testing/navigate"
import { showsText } from "../../testing/read-screen"
import type { Call, Rig } from "../rigs/rig"

/** From a button's closing to the last byte of the frame that answers it. */
export interface TimedPress {
  /** Presses that do the same work share a name. */
  scene: string
  ms: number
  ops: number
  /** A story's choice or the start of a game, which only the budget for any press covers. */
  isLong: boolean
  profile?: ArrayLike<number>
}

export interface PressOptions {
  /** Text that the answer shows. It tells the answer from a frame of a game that is still moving. */
  shows?: string
  isLong?: boolean
  /** The press may have nothing to do, and is then not counted. */
  mayBeIdle?: boolean
  /** Goes on to the next press as soon as this one is answered. */
  hurries?: boolean
}

const TAP_MS = 30
/** The firmware samples the buttons this often, or a little more. */
const SAMPLE_US = 10_000
/** The second button of the pause pair comes this long after the first. */
const PAIR_MS = 20
/** A brisk player presses again when the screen has been still this long, or has moved for `MOVING_MS`. */
const STILL_MS = 150
const MOVING_MS = 400
/** The bus is never quiet for this long in the middle of a frame. */
const FRAME_OVER_MS = 25
const NO_ANSWER_MS = 600
const MOST_ITEMS = 40

/** Works a handheld as a player does, by reading its screen, and times every press. */
export class Tourist {
  readonly timed: TimedPress[] = []
  /** Where the tour is, which starts each scene's name. */
  place = ""
  /** Whether the handheld has the link built in. */
  hasLink = true
  private readonly random = new Random(1)

  constructor(
    readonly rig: Rig,
    private readonly profiles: (scene: string) => boolean = () => false,
  ) {}

  sees(text: string, font?: string): boolean {
    return showsText(this.rig.frame, text, font)
  }

  press(action: string, button: Button, options: PressOptions = {}): void {
    const { rig } = this
    const scene = `${this.place}: ${action}`
    rig.run(this.random.below(SAMPLE_US) / 1000)
    const { now, ops, frame } = rig
    const [framesBefore, turnsBefore] = [rig.frames.length, rig.turns.length]
    const profiler = this.profiles(scene) ? rig.startProfile() : undefined
    const findAnswer = (): Call | undefined =>
      rig.frames
        .slice(framesBefore)
        .filter((call) => call.bytes && call.at >= rig.turns[turnsBefore]?.at)
        .find((call) => this.isAnswer(call, frame, options.shows))

    this.tap(button, true)
    while (!findAnswer() && rig.now < now + NO_ANSWER_MS) rig.run(5)
    const answer = findAnswer()
    if (answer) {
      this.timed.push({
        scene,
        ms: answer.lastByteAt - now,
        ops: answer.opsAtLastByte - ops,
        isLong: !!options.isLong,
        profile: profiler?.(answer),
      })
    } else if (!options.mayBeIdle) throw this.lost(`nothing answered "${scene}"`)
    if (options.hurries) rig.run(TAP_MS)
    else this.rest()
  }

  /** Times the press that wakes a dark panel, which then shows `text` without a new frame. */
  wake(text: string): void {
    const { rig } = this
    const { now, ops } = rig
    const lastFrame = rig.frames[rig.frames.length - 1]
    this.tap("down", true)
    rig.runUntil(() => this.sees(text))
    this.timed.push({
      scene: `${this.place}: wake`,
      ms: lastFrame.lastByteAt - now,
      ops: lastFrame.opsAtLastByte - ops,
      isLong: false,
    })
    rig.run(MOVING_MS)
  }

  /** Presses two opposite buttons, as fingers do: one and then the other, which is timed. */
  pause(first: Button, second: Button, shows = "Paused"): void {
    this.rig.hold(first)
    this.rig.run(PAIR_MS)
    this.press("pause", second, { shows })
    this.rig.release(first)
    this.rig.run(TAP_MS)
  }

  /** Moves to a menu's item, or to a home screen by its title, and selects it. */
  pick(item: string, options?: PressOptions & { as?: string; way?: Button }): void {
    const isAtHome = isHome(this.rig)
    const { place } = this
    if (isAtHome) this.place = "Home"
    for (let moves = 0; !this.sees(item, isAtHome ? "bold" : "inverse"); moves++) {
      if (moves === MOST_ITEMS) throw this.lost(`there is no "${item}" to pick`)
      this.press("move", options?.way ?? "down")
    }
    this.place = place
    this.press(options?.as ?? (isAtHome ? "open" : item.replace(/:.*/, "")), "right", options)
  }

  /** Turns to the last page of a text, and leaves it. */
  read(): void {
    while (this.sees("MORE>", "tiny")) this.press("turn a page", "right")
    this.back()
  }

  back(): void {
    this.press("back", "left")
  }

  /** A press that brings no new screen, such as a turn of the snake. */
  tap(button: Button, exactly = false): void {
    this.rig.hold(button)
    this.rig.run(TAP_MS, exactly)
    this.rig.release(button)
  }

  /** Waits for a screen that comes by itself, and then for as long as it may ignore presses. */
  waitFor(text: string, thenMs = 700): void {
    this.rig.runUntil(() => this.sees(text), 50)
    this.rig.run(thenMs)
  }

  private rest(): void {
    const { rig } = this
    const end = rig.now + MOVING_MS
    rig.runUntil(() => rig.now >= Math.min(end, rig.lastByteAt + STILL_MS), 5)
  }

  private isAnswer(call: Call, before: Frame, text?: string): boolean {
    const { rig } = this
    if (call === rig.frames.at(-1) && rig.now - call.lastByteAt < FRAME_OVER_MS) return false
    const picture = call.picture ?? rig.frame
    return text ? showsText(picture, text) : !Buffer.from(picture.bytes).equals(before.bytes)
  }

  private lost(problem: string): Error {
    return new Error(`the tour is lost in ${this.place}: ${problem}\n${this.rig.frame.toString()}`)
  }
}
