import { expect, it, onTestFinished, vi } from "vitest"
import { ButtonInput } from "../../../sim/terminal/button-input"
import { KeyReader } from "../../../sim/terminal/key-reader"
import { Player } from "../../support/player"

const KITTY = "^[?15u"

/** `^` stands for Esc, and `|` for a gap between two reads. */
function keysIn(sent: string) {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const keys = []
  const reader = new KeyReader({
    key: ({ name, ctrl, action }) => keys.push(`${ctrl ? "ctrl+" : ""}${name}:${action}`),
    lostFocus: () => keys.push("away"),
  })
  for (const chunk of sent.replaceAll("^", "\x1b").split("|")) reader.read(chunk)
  vi.runAllTimers()
  return keys.join(" ")
}

it.each([
  ["^[A^OBW\r\x03", "up:typed down:typed w:typed enter:typed ctrl+c:typed"],
  ["^|[|1;5C^", "ctrl+right:typed escape:typed"],
  ["^^[Dq", "escape:typed left:typed q:typed"],
  ["^[15~^[[A^[I^[O", "away"],
  ["^[?1u^[97u", "a:typed"],
  [`${KITTY}^[D^[1;1:2D^[1;1:|3D`, "left:down left:repeat left:up"],
  [`${KITTY}^[13u^[27;129:3u^[99;69u^[57419u`, "enter:down escape:up ctrl+c:down up:down"],
  [`${KITTY}^[1094::119u^[97::113u^[100:68;2u`, "w:down a:down d:down"],
])("reads %j", (sent, keys) => expect(keysIn(sent)).toBe(keys))

/** What the handheld's buttons do as these keys come, each `[wait, button, action]`. */
function edgesOf(game: string, keys) {
  const player = new Player().pick(game).pick("New game").keys("wait:1200")
  const input = new ButtonInput(player)
  const edges = []
  const start = player.clock.now
  player.on("buttons", ({ buttons, down }) =>
    edges.push(`${down ? "+" : "-"}${buttons}@${player.clock.now - start}`),
  )
  for (const [wait, name, action = "typed"] of keys) {
    player.run(wait)
    input.takeKey(name, { name, ctrl: false, action })
  }
  player.run(300)
  return edges.join(" ")
}

it("holds a button from a key's press to its release, where the terminal reports both", () => {
  const keys = [
    [0, "left", "down"],
    [500, "left", "repeat"],
    [300, "left", "up"],
  ]
  expect(edgesOf("2048", keys)).toBe("+left@0 -left@800")
})

it("elsewhere takes a key's repeats as holding in an action game, and as taps in any other", () => {
  const keys = [
    [0, "left"],
    [40, "left"],
    [40, "left"],
    [40, "right"],
  ]
  expect(edgesOf("Comet", keys)).toBe("+left@0 -left@120 +right@120 -right@240")
  expect(edgesOf("2048", keys).match(/\+left/g)).toHaveLength(3)
})
