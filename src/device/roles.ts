import * as ds from "@devicescript/core"

/**
 * Hands a role's packets straight to `handler`; it gets undefined when the role binds or unbinds.
 * The library's `subscribe` would cost 1 KB of code, and merges events that come close together.
 */
export function onPacket(role: ds.Role, handler: (packet?: ds.Packet) => Promise<void>): void {
  role._onPacket = handler
}
