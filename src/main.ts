// The simulator's entry point. Each board has its own, which the build writes from its description.
import * as ds from "@devicescript/core"
import { runHandheld } from "./handheld"
import { launch } from "./simulator/launch"
import { simulatorPanel } from "./simulator/panel"

await runHandheld(simulatorPanel(), new ds.Gamepad("buttons"), new ds.Buzzer("buzzer"), launch)
