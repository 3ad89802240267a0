import { expect, test } from "vitest"
import { toText } from "../../lib/bytes"
import { openRecord } from "../../lib/saves/records"
import { isHome } from "../../tools/testing/navigate"
import { ADA_CODE, BEN_CODE, logIn, logOut, playAndLeave, signUp, spell } from "../support/evening"
import { atHome, powerOn, TestHandheld } from "../support/handheld"

const atLogin = (options?) => powerOn(options).keys("right")
const withAda = () => signUp(atLogin(), "ADA", ADA_CODE)

test("the logo gives way to the login form, and then come About, Help, Logo and Proceed", () => {
  const handheld = powerOn()
  expect(handheld.shows("Welcome")).toBe(true)
  const logo = handheld.keys("wait:1000").frame.crop(0, 0, 84, 37)
  handheld.keys("wait:600").pick("Play as guest")
  expect(handheld.pick("About").shows("Pocket Brick is")).toBe(true)
  expect(handheld.keys("left").pick("Help").shows("Up and Down")).toBe(true)
  expect(handheld.keys("left").pick("Logo").keys("wait:700").frame.crop(0, 0, 84, 37)).toShow(logo)
  expect(isHome(handheld.keys("left").pick("Proceed"))).toBe(true)
})

test("the home screen", async () => {
  await expect(`${atHome().keys("wait:500").frame}\n`).toMatchFileSnapshot(
    "../fixtures/screens/home.txt",
  )
})

test("an empty name or passcode is refused with its reason, and Reset clears both", () => {
  const handheld = atLogin()
  expect(handheld.pick("Login").shows("Enter a name")).toBe(true)
  spell(handheld.keys("right").pick("Name"), "ADA")
  expect(handheld.pick("Login").shows("Enter a passcode")).toBe(true)
  handheld.keys("right").pick("Passcode").keys(ADA_CODE)
  expect(handheld.shows("Name: ADA") && handheld.shows("****")).toBe(true)
  handheld.pick("Reset")
  expect([handheld.shows("Name:"), handheld.shows("ADA"), handheld.shows("*")]).toEqual([
    true,
    false,
    false,
  ])
  expect(handheld.writes).toBe(0)
})

test("the letter picker deletes, stops at eight letters, and goes back when empty", () => {
  const handheld = atLogin().pick("Name").keys("right down right right left")
  expect(handheld.shows("AB_")).toBe(true)
  expect(handheld.keys("left left left").shows("Login")).toBe(true)
  handheld.pick("Name").keys("right ".repeat(9))
  expect(handheld.shows("Name: AAAAAAAA") && !handheld.shows("AAAAAAAAA")).toBe(true)
})

test("a wrong passcode is refused, and the right one is not", () => {
  const handheld = logIn(logOut(withAda()), "ADA", BEN_CODE)
  expect(handheld.shows("Wrong passcode")).toBe(true)
  handheld.keys("left").pick("Passcode").keys(ADA_CODE).pick("Login")
  expect(handheld.shows("ADA", "bold") && handheld.shows("Proceed")).toBe(true)
})

test("one passcode is stored differently for two players, and never as it was typed", () => {
  const { saves } = signUp(logOut(withAda()), "BEN", ADA_CODE)
  const [ada, ben] = ["player0", "player1"].map((key) =>
    JSON.parse(toText(openRecord(key, saves.get(key)))),
  )
  expect(ada).toEqual(["ADA", expect.any(Number), expect.any(Number), 0, ""])
  expect(ada[1]).not.toBe(ben[1])
  expect(ada[2]).not.toBe(ben[2])
})

test("a fifth player is refused before spelling a name, until one is deleted, and inherits nothing", () => {
  const handheld = playAndLeave(withAda(), "2048", "left up")
  for (const name of ["B", "C", "D"]) signUp(logOut(handheld), name + name, BEN_CODE)
  logOut(handheld).pick("Name").pick("New name")
  expect(handheld.shows("There are four")).toBe(true)

  // No passcode is needed, so a forgotten one locks nothing up.
  handheld.keys("left").pick("Name").pick("Delete a player").pick("ADA").keys("right").pick("Yes")
  spell(handheld.pick("Name").pick("New name"), "EE").pick("Passcode").keys(BEN_CODE).pick("Login")
  handheld.keys("right wait:300").pick("Proceed").pick("2048")
  expect([handheld.shows("New game"), handheld.shows("Continue")]).toEqual([true, false])
})

test("Exit asks, darkens the panel, and the press that wakes it does nothing else", () => {
  const handheld = atLogin().pick("Exit")
  expect(handheld.keys("left").panel.awake).toBe(true)
  handheld.pick("Exit").keys("right wait:5000")
  expect([handheld.panel.awake, handheld.frame.toString().includes("#")]).toEqual([false, false])
  handheld.keys("right wait:200")
  expect([handheld.panel.awake, handheld.shows("Login", "bold")]).toEqual([true, true])
})

test.each([withAda, atHome])(
  "the last player is back in the last game in three presses",
  (start) => {
    const first = playAndLeave(start({ launch: { trace: true } }), "2048", "left up")
    const board = first.keys("right wait:300 right wait:300").frame.toString()
    const second = powerOn({ saves: first.saves }).keys("right right wait:200 right wait:200")
    expect(second.frame).toShow(board)
  },
)

test("a player who chose to be asked must give the passcode at power-on", () => {
  const { saves } = withAda().pick("Settings").pick("Ask code")
  expect(isHome(powerOn({ saves }).keys(`right ${ADA_CODE} wait:100`))).toBe(true)
  const stranger = powerOn({ saves }).keys(`right ${BEN_CODE} wait:100`)
  expect(stranger.shows("Wrong passcode")).toBe(true)
  expect(stranger.keys("left").shows("Name: ADA") && stranger.shows("Play as guest")).toBe(true)
})

test("after logging out, nobody is welcomed back", () => {
  expect(atLogin({ saves: logOut(withAda()).saves }).shows("Login", "bold")).toBe(true)
})

test("holding Up at power-on opens the contrast, to be set blind", () => {
  const handheld = new TestHandheld()
  handheld.run(50)
  handheld.hold("up")
  handheld.boot().run(2000)
  handheld.release("up")
  const held = handheld.panel.contrast
  handheld.keys("down down down right wait:300")
  expect(powerOn({ saves: handheld.saves }).panel.contrast).toBe(held - 3)
})

test("a code that is typed during the greeting keeps its first press", () => {
  const { saves } = withAda().pick("Settings").pick("Ask code")
  for (const wait of [0, 300, 1200, 2000]) {
    expect(isHome(powerOn({ saves }).keys(`wait:${wait} ${ADA_CODE} wait:100`))).toBe(true)
  }
})

test.each([
  ["Exit", (handheld) => handheld.pick("Exit").keys("right wait:500")],
  ["two minutes without a press", (handheld) => handheld.keys("wait:125000")],
])("a passcode that was typed before %s lets nobody in", (_, darken) => {
  const handheld = logOut(withAda()).pick("Name").pick("ADA").pick("Passcode").keys(ADA_CODE)
  expect(darken(handheld).panel.awake).toBe(false)
  expect(handheld.keys("up wait:200").pick("Login").shows("Enter a passcode")).toBe(true)
})

test("a name that is taken is said to be, and nobody is told to delete its player", () => {
  const handheld = spell(logOut(withAda()).pick("Name").pick("New name"), "ADA")
  expect(handheld.shows("ADA is taken")).toBe(true)
})
