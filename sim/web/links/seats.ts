import { readStored, writeStored } from "../../../lib/browser/storage"
import type { Seat } from "../../friend/card"

// This browser's seats on its latest links, by topic. No secret is stored.

const NAME = "seats"
const MOST_SEATS = 8

export function storedSeat(topic: string): Seat | undefined {
  return storedSeats().find((seat) => seat.topic === topic)
}

export function storeSeat(topic: string, seat: Seat | undefined): void {
  const others = storedSeats().filter((other) => other.topic !== topic)
  const seats = seat ? [{ ...seat, topic }, ...others] : others
  writeStored(NAME, JSON.stringify(seats.slice(0, MOST_SEATS)))
}

function storedSeats(): (Seat & { topic: string })[] {
  try {
    const seats = JSON.parse(readStored(NAME) ?? "[]") as (Seat & { topic: string })[]
    return seats.filter(({ id }) => /^[\da-f]{16}$/.test(id))
  } catch {
    return []
  }
}
