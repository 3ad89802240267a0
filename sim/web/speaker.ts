import type { Tone } from "../host/controls"
import { warn, withdraw } from "../../lib/browser/notices"

const VOLUME = 0.06
/** How long the browser is given to start its audio before it is taken to have refused. */
const START_MS = 1500

/** The buzzers' sound. Browsers allow none until the user has pressed something. */
export class Speaker {
  private context?: AudioContext
  private warned = false
  private readonly sounding = new Map<number, OscillatorNode>()

  constructor(public on: boolean) {
    for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => this.start())
  }

  /** Each buzzer sounds one note at a time. */
  play(buzzer: number, { hertz, ms }: Tone): void {
    const { context } = this
    if (!this.on || context?.state !== "running") return
    this.sounding.get(buzzer)?.stop()
    const note = new OscillatorNode(context, { type: "square", frequency: hertz })
    note.connect(new GainNode(context, { gain: VOLUME })).connect(context.destination)
    note.start()
    note.stop(context.currentTime + ms / 1000)
    this.sounding.set(buzzer, note)
  }

  private start(): void {
    // Esc, for one, is a key that does not count as the user's leave to make a sound.
    const mayStart = navigator.userActivation?.hasBeenActive ?? true
    if (!this.on || !mayStart || this.context?.state === "running") return
    try {
      const context = (this.context ??= new AudioContext())
      context.resume().then(
        () => withdraw("audio"),
        () => this.warnOfBlock(),
      )
      setTimeout(() => context.state !== "running" && this.warnOfBlock(), START_MS)
    } catch {
      this.warnOfBlock()
    }
  }

  private warnOfBlock(): void {
    if (this.warned) return
    this.warned = true
    warn("audio", "This browser is blocking audio, so there is no sound. Allow it for this page.")
  }
}
