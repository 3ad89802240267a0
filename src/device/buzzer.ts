import * as ds from "@devicescript/core"
import { Buzzer } from "../ui/sound"

export function jacdacBuzzer(role: ds.Buzzer): Buzzer {
  return async (period: number, ms: number): Promise<void> => {
    // A command to a role that is not bound would wait for ever.
    if (role.isBound) await role.playTone(period, period >> 1, ms)
  }
}

/** At a longer period than this, about 76 Hz, a classic ESP32's firmware overflows as it sets its PWM. */
const ESP32_LONGEST_PERIOD = 13107

/** Plays a note that is too low for a classic ESP32 in the lowest octave that it can. */
export function esp32Buzzer(role: ds.Buzzer): Buzzer {
  const play = jacdacBuzzer(role)
  return async (period: number, ms: number): Promise<void> => {
    while (period > ESP32_LONGEST_PERIOD) period >>= 1
    await play(period, ms)
  }
}
