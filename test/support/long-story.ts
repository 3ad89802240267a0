import { Random } from "../../src/core/random"

/** Rooms of made-up words, about 540 bytes of flash each. The first choice of each leads on. */
export function longStory(rooms: number) {
  const dice = new Random(1)
  const letter = () => String.fromCharCode(97 + dice.below(26))
  const word = () => Array.from({ length: 3 + dice.below(6) }, letter).join("")
  const room = (index) => `=== room${index}
Room ${index}. ${Array.from({ length: 105 }, word).join(" ")}.
+ [Next] -> ${index + 1 < rooms ? `room${index + 1}` : "last"}
+ [Purse] -> purse -> room${index}
+ [Skip] -> last
`
  return `VAR gold = 0
-> room0
=== purse
~ gold++
You have {gold}.
->->
${Array.from({ length: rooms }, (_, index) => room(index)).join("")}
=== last
# picture: sword
The real end. # tune: found
-> END
`
}
