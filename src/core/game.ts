// Not the game contract: that is in contract.ts, and games import it from "pocket-brick".
// This path stays only because games written for version 1.0 import it. The lint keeps others away.
export { Outcome, playing as round } from "./contract"
export type { GameOption } from "./contract"
export type { ReleasedGame as Game } from "./released-game"
