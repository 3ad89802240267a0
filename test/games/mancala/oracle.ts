// Kalah again, from its description and with none of the game's code. Nothing is changed in place,
// a position is always seen from the mover's chair, and seeds are shared out by division.

export interface Row {
  pits: number[]
  store: number
}

export interface Seen {
  mover: Row
  rival: Row
}

const total = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0)
const banked = ({ pits, store }: Row): Row => ({
  pits: pits.map(() => 0),
  store: store + total(pits),
})

export const choices = ({ mover }: Seen) => mover.pits.flatMap((seeds, pit) => (seeds ? [pit] : []))

/** The position after a move, still from the same chair, and what happened in it. */
export function play({ mover, rival }: Seen, pit: number) {
  const hand = mover.pits[pit]
  const ring = [...mover.pits, mover.store, ...rival.pits].map((seeds, at) => {
    const distance = (at - pit + 13) % 13 || 13
    const share = Math.floor(hand / 13) + (distance <= hand % 13 ? 1 : 0)
    return (at === pit ? 0 : seeds) + share
  })
  const last = (pit + hand) % 13
  const [near, far] = [ring.slice(0, 6), ring.slice(7)]
  const across = [...far].reverse()[last]
  const captures = last < 6 && near[last] === 1 && across > 0
  const without = (pits: number[], taken: number) =>
    pits.map((seeds, at) => (captures && at === taken ? 0 : seeds))
  const rows = [
    { pits: without(near, last), store: ring[6] + (captures ? across + 1 : 0) },
    { pits: without(far, 5 - last), store: rival.store },
  ]
  const ends = rows.some(({ pits }) => total(pits) === 0)
  const [mine, theirs] = ends ? rows.map(banked) : rows
  return { mover: mine, rival: theirs, again: last === 6, captures, ends, laps: hand >= 13 }
}
