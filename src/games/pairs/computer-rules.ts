import { Random } from "pocket-brick"
import { Face, NO_CARD, Table } from "./rules"

/**
 * The place that the computer turns next: a card that it knows will make a pair, or else one that it
 * does not know. It is the same until a card is turned.
 */
export function choosePlace(table: Table): number {
  const { cards, first, noticed } = table
  const count = cards.length
  const known = first === NO_CARD ? noticed : 1 << cards[first]
  let place = new Random(table.random.state).below(count)
  let guess = NO_CARD
  for (let left = count; left; left -= 1) {
    place = (place + 1) % count
    if (table.faces[place] !== Face.Down) continue
    if (!(noticed & (1 << cards[place]))) guess = place
    else if (known & (1 << (cards[place] ^ 1))) return place
  }
  return guess
}
