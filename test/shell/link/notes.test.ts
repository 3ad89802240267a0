import { expect, test } from "vitest"
import { LinkedHandheld, noteBytes, savesOf, twoAtHome } from "../../support/linked"

const HELLO = noteBytes("ANNA", "HELLO")

function inMemories(notes = []) {
  const saves = savesOf("ANNA", notes)
  return new LinkedHandheld({ number: 1, saves }).boot().keys("wait:2000").pick("Memories")
}

function sending() {
  const pair = twoAtHome({ notes: [[HELLO], []] })
  pair.anna.pick("Memories").pick("HELLO").keys("right wait:100").pick("Send")
  pair.ben.sees("ACCEPT")
  return pair
}

test("a note that is sent again leaves the one that is being read open", () => {
  const { anna, ben } = sending()
  const reading = String(ben.keys("right").sees("HELLO").frame)
  anna.sees("It arrived.").keys("right wait:300").pick("Send").sees("already.")
  expect(ben.frame).toShow(reading)
})

test.each(["a note", "a duel"])("a call for %s rings again once the cable is back", (kind) => {
  const { anna, ben, cable } = kind === "a note" ? sending() : twoAtHome()
  if (kind === "a duel") anna.pick("Duel").pick("Play by link")
  ben.sees("ACCEPT")
  cable.plugged = false
  ben.sees("SELECT")
  anna.sees("No link.")
  cable.plugged = true
  ben.sees("ACCEPT").keys("right")
  anna.sees(kind === "a note" ? "It arrived." : "YOU")
})

test.each([
  [" ".repeat(20) + "LATE", "LATE"],
  [" ".repeat(50), "(empty)"],
])("the note %j has the row %j", (text, row) => {
  expect(inMemories([noteBytes("BEN", text)]).shows(row)).toBe(true)
})

test("a note's text can be changed after its tune, which stays", () => {
  const anna = inMemories().pick("Write a note").keys("right up right wait:100")
  anna.pick("Add a tune").keys("right down down down right wait:100")
  anna.pick("Edit the text").keys("down down right up up right wait:100").pick("Save")
  expect(anna.notes()).toEqual([noteBytes("ANNA", "AB", [3])])
})

test("going back out of the text keeps what was written before", () => {
  const anna = inMemories().pick("Write a note").keys("right up right wait:100")
  anna.pick("Edit the text").keys("left left wait:100").pick("Save")
  expect(anna.notes()).toEqual([noteBytes("ANNA", "A")])
})
