import { GPIOPinState } from "rp2040js"
import { expect } from "vitest"
import { cablePinOf, joinChips } from "../../../sim/chip/cable"
import { openRecord } from "../../../lib/saves/records"
import { press } from "../../../tools/testing/navigate"
import { showsText } from "../../../tools/testing/read-screen"
import { chipTest, chipWith, pick } from "../../support/chip"
import { withGamesForTwo } from "../../support/games-for-two"
import { noteBytes, savesOf } from "../../support/linked"

const HELLO = noteBytes("ANNA", "HELLO", [3, 1, 2, 8])
const LONGEST_FRAME_MS = 3

async function twoPicos(options = {}) {
  const anna = await chipWith("pico-5110", { saves: savesOf("ANNA", [HELLO]), seed: 1, ...options })
  const ben = await chipWith("pico-oled", { saves: savesOf("BEN"), seed: 2, ...options })
  joinChips(anna, ben)
  const pins = [anna, ben].map(cablePinOf)
  const collisions = []
  for (const pin of pins) {
    pin.addListener(() => {
      const isNew = anna.now > (collisions.at(-1) ?? 0) + LONGEST_FRAME_MS
      if (isNew && pins.every(({ value }) => value === GPIOPinState.Low)) collisions.push(anna.now)
    })
  }
  /** Two frames that start together on the one wire are both lost, and the firmware may log that. */
  function expectNoErrors() {
    for (const { log } of [anna, ben]) {
      const errors = log.match(/^!.*/gm) ?? []
      expect(errors).toEqual(collisions.slice(0, errors.length).map(() => "! RX t/o"))
    }
  }
  return { anna, ben, expectNoErrors }
}

/** Runs until some text is on the glass, and then until the screen takes presses. */
function sees(chip, text: string) {
  for (let waited = 0; !showsText(chip.frame, text); waited += 100) {
    if (waited > 8000) throw new Error(`no "${text}" on\n${chip.frame}\n${chip.log}`)
    chip.run(100)
  }
  chip.run(700)
}

chipTest("two emulated Picos pass a note and play a duel, given erratum E13", async () => {
  const { anna, ben, expectNoErrors } = await twoPicos()
  anna.run(3500)
  pick(anna, "Memories")
  pick(anna, "HELLO")
  press(anna, "right wait:200")
  pick(anna, "Send")
  sees(ben, "ANNA")
  press(ben, "right")
  sees(anna, "It arrived.")
  expect(Buffer.from(openRecord("note0", ben.saves.get("note0")))).toEqual(HELLO)

  for (const chip of [anna, ben]) {
    while (!showsText(chip.frame, "^", "tiny")) press(chip, "left wait:400")
  }
  // No call rings within three seconds of the last.
  anna.run(2000)
  pick(anna, "Duel")
  pick(anna, "Play by link")
  sees(ben, "ANNA wants")
  press(ben, "right wait:500")
  press(anna, "up")
  sees(anna, "You lose")
  sees(ben, "You win!")
  expectNoErrors()
})

chipTest("two emulated Picos play a game of turns, and one in real time", async () => {
  const { anna, ben, expectNoErrors } = await withGamesForTwo((project) => twoPicos({ project }))
  const startMatch = (title: string) => {
    pick(anna, title)
    pick(anna, "Play by link")
    sees(ben, "ANNA wants")
    press(ben, "right")
  }
  anna.run(3500)
  startMatch("Nim")
  anna.run(1000)
  for (const chip of [anna, ben, anna]) press(chip, "right right up wait:500")
  sees(anna, "You win!")
  sees(ben, "You lose")
  press(anna, "wait:500 left wait:200 right wait:700 left")
  sees(ben, "ANNA has left")
  press(ben, "right wait:3000")

  startMatch("Tug")
  const started = ben.now
  press(ben, "wait:1500 hold:up wait:300 release:up wait:8500")
  while (!showsText(ben.frame, "You win!") && ben.now < started + 14_000) ben.run(20)
  // A second's stillness, 300 ticks, and a second's look at the last picture.
  expect(Math.abs(ben.now - started - 12_000)).toBeLessThan(200)
  sees(anna, "You lose")
  expectNoErrors()
})

chipTest("without the erratum the firmware stops at the second frame", async () => {
  const { anna, ben } = await twoPicos({ hasErratumE13: false })
  anna.run(1500)
  expect(anna.log + ben.log).toContain("HW PANIC")
})

chipTest("a cable that is held low slows a Pico, which recovers when it is out", async () => {
  const chip = await chipWith("pico-5110", { saves: savesOf("ANNA") })
  chip.run(4000)
  /** From a press until the first frame that follows it is on its way. */
  const answerMs = () => {
    const [start, bytes] = [chip.now, chip.panel.busBytes]
    chip.hold("down")
    while (chip.panel.busBytes < bytes + 200 && chip.now < start + 300) chip.run(1)
    chip.release("down")
    return chip.now - start
  }
  cablePinOf(chip).setInputValue(false)
  // The firmware tries to send at least twice a second.
  chip.run(500)
  const slowed = answerMs()
  expect(chip.log).toContain("RX t/o")
  cablePinOf(chip).setInputValue(true)
  chip.run(1500)
  const recovered = answerMs()
  expect(recovered).toBeLessThan(25)
  expect(slowed).toBeGreaterThan(2 * recovered)
})
