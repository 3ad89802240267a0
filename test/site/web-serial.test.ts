import { expect, test } from "vitest"
import { openPort } from "../../site/web-serial"

test("a port gives its maker, and lowers RTS before DTR as it closes", async () => {
  const calls = []
  const serial = {
    readable: new ReadableStream(),
    writable: new WritableStream(),
    open: async () => {},
    getInfo: () => ({ usbVendorId: 0x10c4 }),
    setSignals: async (signals) => calls.push(signals),
    close: async () => calls.push("closed"),
  }
  const port = await openPort(serial as never)
  expect(port.vendor).toBe(0x10c4)
  await port.close()
  expect(calls).toEqual([{ requestToSend: false }, { dataTerminalReady: false }, "closed"])
})
