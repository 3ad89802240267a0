import { jacdacCable, serialNumber } from "./device/cable"
import { duel } from "./games/snake/duel/duel"
import { MEMORIES_ICON } from "./generated/sprites"
import { digest } from "./shell/storage/digest"
import { isRinging } from "./shell/link/conversation"
import { answerCall } from "./shell/link/invitations"
import { takeMessage, openConnection } from "./shell/link/connection"
import { visitDuel } from "./shell/link/match"
import { visitMemories } from "./shell/link/memories"
import { previewNotes } from "./shell/link/notes"
import { Extras } from "./shell/shell"
import { Input } from "./ui/input"

/** Joins the cable, Duel and Memories. With "link": false in devicescript.json, nothing calls it. */
export function startLink(): Extras {
  openConnection(jacdacCable(takeMessage), digest(serialNumber(), ""))
  return {
    places: [
      {
        title: duel.title,
        icon: duel.icon,
        visit: async (): Promise<void> => await visitDuel(duel),
      },
      { title: "Memories", icon: MEMORIES_ICON, visit: visitMemories },
    ],
    load: previewNotes,
    calls: { isDue: isRinging, run: async (): Promise<Input> => await answerCall(duel) },
  }
}
