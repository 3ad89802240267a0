import { concatBytes, fromText, viewOf } from "../../lib/bytes"
import type { Message } from "../../src/core/link"
import { Kind, Phase, Protocol } from "../../src/core/link-protocol"
import { NAME_BYTES } from "../../src/core/notes"
import { nameIn } from "./notes"

// All that the page knows of the handhelds' own protocol.

/** The sizes of the fields before `body`, in services/link-cable.md. */
const FIELD_BYTES = [1, 1, 2, 4, 4, 4]
const HEADER_BYTES = FIELD_BYTES.reduce((sum, size) => sum + size)

/** What a handheld's own message shows of it. */
export interface Activity {
  name: string
  isCalling: boolean
  isPlaying: boolean
}

export type NoteAnswer = "kept" | "keptBefore" | "declined" | "noRoom"

const NOTE_ANSWERS: Partial<Record<Kind, NoteAnswer>> = {
  [Kind.Kept]: "kept",
  [Kind.KeptBefore]: "keptBefore",
  [Kind.NoRoom]: "noRoom",
}

export function activityIn(payload: Uint8Array): Activity {
  const [, kind]: [number, Kind, ...unknown[]] = unpack(payload)
  return {
    name: nameIn(payload.subarray(HEADER_BYTES)),
    isCalling: kind === Kind.Game || kind === Kind.Note,
    isPlaying: kind === Kind.Match,
  }
}

/** Answers a handheld as a second one would, by the same code. */
export class StandIn {
  private readonly protocol = new Protocol(crypto.getRandomValues(new Int32Array(1))[0])

  private constructor(private readonly body: Uint8Array) {}

  /** One that has just been switched on, which ends any match that the handheld is in. */
  static named(name: string): StandIn {
    return new StandIn(fromText(name.padEnd(NAME_BYTES, "\0")))
  }

  static offering(note: Uint8Array): StandIn {
    const caller = new StandIn(note)
    caller.protocol.call(Kind.Note)
    return caller
  }

  /** What the player has said to the note. */
  get answer(): NoteAnswer | undefined {
    const { phase, heardKind } = this.protocol
    return phase === Phase.Calling ? undefined : (NOTE_ANSWERS[heardKind] ?? "declined")
  }

  replyTo(payload: Uint8Array, now: number): Uint8Array {
    this.protocol.receive(unpack(payload), now)
    return pack(this.protocol.message(this.body as Buffer))
  }
}

function unpack(payload: Uint8Array): Message {
  const view = viewOf(payload)
  let at = 0
  const fields = FIELD_BYTES.map((size) => {
    const start = (at += size) - size
    if (size === 4) return view.getInt32(start, true)
    return size === 2 ? view.getUint16(start, true) : view.getUint8(start)
  })
  return [...fields, payload.subarray(HEADER_BYTES)] as Message
}

function pack(message: Message): Uint8Array {
  const fields = FIELD_BYTES.map(
    (size, index) => new Uint8Array(Int32Array.of(message[index] as number).buffer, 0, size),
  )
  return concatBytes(...fields, message.at(-1) as Uint8Array)
}
