import * as ds from "@devicescript/core"
import { Buzzer } from "../ui/sound"
import { ignorePackets } from "./roles"

export function jacdacBuzzer(role: ds.Buzzer): Buzzer {
  ignorePackets(role)
  return async (period: number, ms: number): Promise<void> => {
    // A command to a role that is not bound would wait for ever.
    if (role.isBound) await role.playTone(period, period >> 1, ms)
  }
}
