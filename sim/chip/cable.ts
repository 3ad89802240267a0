import { GPIOPinState } from "rp2040js"
import { type Chip, NANOS_A_MS } from "./chip"

/** The chips take turns of this long, but finish their last instruction, which may wait for flash. */
const TURN_NANOS = 4000
/**
 * An edge crosses in more than a turn and that wait, or a late one would garble a bit. Two frames
 * collide if they start within it; the pulse that claims the line is twice as long.
 */
const CROSSING_NANOS = 6000

interface Edge {
  at: number
  isHigh: boolean
}

/**
 * Joins the cable pins of two chips that were powered on together, edge by edge: the firmware's own
 * state machines send and receive every bit. Running either chip then runs both.
 */
export function joinChips(first: Chip, second: Chip): void {
  carryEdges(first, second)
  carryEdges(second, first)
  let now = 0
  first.run = second.run = (ms) => {
    for (const end = now + ms * NANOS_A_MS; now < end;) {
      now += TURN_NANOS
      first.runUntil(now)
      second.runUntil(now)
    }
  }
}

export function cablePinOf({ mcu, options }: Chip): Chip["mcu"]["gpio"][number] {
  if (options.board.cable === undefined) throw new Error("the board has no cable")
  return mcu.gpio[options.board.cable]
}

/** The line is pulled up, so it is low at one end only while the other drives it low. */
function carryEdges(from: Chip, to: Chip): void {
  const { clock } = to.mcu
  const input = cablePinOf(to)
  const edges: Edge[] = []
  // A chip that has been erasing its flash is ahead, and gets the edges that it missed at once.
  const awaitNext = (): void => arrival.schedule(Math.max(0, edges[0].at - clock.nanos))
  const arrival = clock.createAlarm(() => {
    input.setInputValue(edges[0].isHigh)
    edges.shift()
    if (edges.length) awaitNext()
  })

  let wasHigh = true
  cablePinOf(from).addListener((state) => {
    const isHigh = state !== GPIOPinState.Low
    if (isHigh === wasHigh) return
    wasHigh = isHigh
    if (edges.push({ at: from.mcu.clock.nanos + CROSSING_NANOS, isHigh }) === 1) awaitNext()
  })
}
