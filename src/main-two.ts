// The simulator's entry point for `brick run --two` and the test kit. It can start a match over the
// link at once, which no other program has the code for.
import * as ds from "@devicescript/core"
import { runHandheld } from "./handheld"
import { launchMatch } from "./simulator/launch-match"
import { simulatorPanel } from "./simulator/panel"

await runHandheld(simulatorPanel(), new ds.Gamepad("buttons"), new ds.Buzzer("buzzer"), launchMatch)
