import { TestHandheld } from "./handheld"

/** Spells a name on the letter picker, which starts on A and stays on the last letter. */
export function spell(handheld: TestHandheld, name: string) {
  let letter = 0
  for (const wanted of [...name].map((character) => character.charCodeAt(0) - 65)) {
    handheld.keys((wanted > letter ? "down " : "up ").repeat(Math.abs(wanted - letter)) + "right")
    letter = wanted
  }
  return handheld.keys("up ".repeat(letter + 1) + "right wait:100")
}

/** From the login form to its answer. */
export function logIn(handheld: TestHandheld, name: string, passcode: string) {
  handheld.pick("Name:")
  if (handheld.shows("ADD>")) spell(handheld, name)
  else if (handheld.shows(name)) handheld.pick(name)
  else spell(handheld.pick("New name"), name)
  return handheld.pick("Passcode").keys(passcode).pick("Login")
}

/** From the login form to the home screen, as a new player. */
export function signUp(handheld: TestHandheld, name: string, passcode: string) {
  return logIn(handheld, name, passcode).keys("right wait:300").pick("Proceed")
}

/** From the home screen to the login form. */
export function logOut(handheld: TestHandheld) {
  return handheld.keys("left wait:100 left wait:300")
}

/** From the home screen into a new game, and back with that game paused. */
export function playAndLeave(handheld: TestHandheld, title: string, keys: string) {
  if (handheld.pick(title).pick("New game").shows("Give up game?")) handheld.pick("Yes")
  return handheld.keys(`${keys} up+down wait:400`).pick("Quit").keys("left")
}

export const ADA_CODE = "up up down left"
export const BEN_CODE = "right down right up"

/** Two players and a guest change settings, play, pause and finish games. Ada is left logged in. */
export function playAnEvening(handheld: TestHandheld) {
  handheld.keys("right").pick("Play as guest").pick("Proceed")
  playAndLeave(handheld, "2048", "left up")
  signUp(logOut(handheld), "BEN", BEN_CODE)
  handheld.pick("Settings").pick("Ask code").keys("left")
  handheld.pick("Snake II").pick("Level").keys("down down down right wait:300")
  handheld.pick("Maze").keys("down right wait:300 left")
  playAndLeave(handheld, "Snake II", "down wait:1000")
  playAndLeave(handheld, "2048", "left up right down ".repeat(10))
  playAndLeave(handheld, "2048", "left")

  signUp(logOut(handheld), "ADA", ADA_CODE)
  handheld.pick("Settings").pick("Contrast").keys("up up right wait:300")
  handheld.pick("Backlight").pick("Break").pick("45 min").keys("left")
  lose2048(handheld.pick("2048").pick("Rules").pick("New game")).keys("left wait:300 left")
  playAndLeave(handheld, "Tail Bite", "up wait:500")
  return playAndLeave(handheld, "2048", "down right")
}

/** Presses on in 2048 until the game-over screen takes a press. */
export function lose2048(handheld: TestHandheld) {
  for (let rounds = 0; !handheld.shows("Game over"); rounds++) {
    if (rounds > 500) throw new Error(`the game never ended:\n${handheld.frame}`)
    handheld.keys("left up right down wait:700")
  }
  return handheld.keys("wait:600")
}
