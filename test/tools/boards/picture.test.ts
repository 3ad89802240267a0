import { expect, test } from "vitest"
import { loadBoard, loadBoards } from "../../../tools/boards/load"
import { wiringPicture } from "../../../tools/boards/picture"
import { wiresOf } from "../../../tools/boards/wiring"

test("each wire runs from its own pin to its own tag, in its colour and through its resistor", async () => {
  for (const board of await loadBoards()) {
    const groups = wiringPicture(board).match(/<g>.*<\/g>/g)
    for (const { pin, end, colour, ohms } of wiresOf(board)) {
      const drawn = groups.find((group) => group.includes(`>${pin}<`) && group.includes(`>${end}<`))
      expect(drawn, `${board.id} ${pin}`).toContain(`stroke="${colour}"`)
      expect(/>(\d+)Ω</.exec(drawn)?.[1]).toBe(ohms?.toString())
    }
  }
})

test("a buzzer that the builder wires has a resistor, and a ready-made one has none", async () => {
  const buzzerOf = async (id) => wiresOf(await loadBoard(id)).find(({ part }) => part === "buzzer")
  expect(await buzzerOf("pico-oled")).toMatchObject({
    pin: "GP15",
    wiredTo: "buzzer +, through 330 Ω",
  })
  expect((await buzzerOf("picosystem")).wiredTo).toBe("buzzer +")
})

test("a board's title stays text", async () => {
  const title = "<script>a && b</script>\u0007"
  const picture = wiringPicture({ ...(await loadBoard("pico-oled")), title })
  expect(picture).not.toContain("<script")
  expect(picture).toContain(">&lt;script&gt;a &amp;&amp; b&lt;/script&gt; <")
})
