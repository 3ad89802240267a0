import * as ds from "@devicescript/core"
import { Panel } from "./core/machine"
import { listenToButtons } from "./device/buttons"
import { jacdacBuzzer } from "./device/buzzer"
import { flashStore } from "./device/storage"
import { GAMES, MAY_OUTGROW_STORE, START } from "./generated/games"
import { startExtras } from "./generated/extras"
import { useStore } from "./shell/storage/records"
import { Opening, runShell } from "./shell/shell"
import { usePanel } from "./ui/screen"
import { useBuzzer } from "./ui/sound"

/** Joins the hardware, the shell and the games, and never returns. */
export async function runHandheld(
  panel: Panel,
  buttons: ds.Gamepad,
  buzzer?: ds.Buzzer,
  opening?: Opening,
): Promise<void> {
  usePanel(panel)
  listenToButtons(buttons)
  if (buzzer) useBuzzer(jacdacBuzzer(buzzer))
  useStore(flashStore())
  await runShell(
    { games: GAMES, start: START, mayOutgrowStore: MAY_OUTGROW_STORE },
    startExtras(),
    opening,
  )
}
