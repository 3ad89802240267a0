/**
 * Gives a page a Web Serial with one port. `exchange` takes what the page writes, and returns what the
 * device has to say, or null once it is unplugged. It is also asked, with nothing, now and then.
 */
export async function standInSerial(profile, exchange: (bytes: Uint8Array) => unknown) {
  await profile.exposeFunction("exchange", async (base64: string) => {
    const answer = await exchange(Buffer.from(base64, "base64"))
    return answer && Buffer.from(answer as Uint8Array).toString("base64")
  })
  await profile.addInitScript(() => {
    const page = window as never as { exchange; refusal; plugIn }
    const serial = new EventTarget()
    let controller, timer
    async function exchange(bytes = []) {
      const stream = controller
      const answer = await page.exchange(btoa(String.fromCharCode(...bytes)))
      if (!port.readable || stream !== controller) return
      if (answer) stream.enqueue(Uint8Array.from(atob(answer), (byte) => byte.charCodeAt(0)))
      if (answer !== null) return
      port.readable = null
      stream.error(new DOMException("The device has been lost.", "NetworkError"))
    }
    const port = {
      readable: null,
      writable: null,
      getInfo: () => ({ usbVendorId: 0x2e8a, usbProductId: 0x420a }),
      setSignals: async () => {},
      async open() {
        if (page.refusal === "busy" || port.writable) throw new DOMException("", "NetworkError")
        port.readable = new ReadableStream({
          start: (started) => void (controller = started),
          cancel: () => void (port.readable = null),
        })
        port.writable = new WritableStream({ write: exchange })
        timer = setInterval(exchange, 100)
      },
      async close() {
        if (port.readable?.locked || port.writable?.locked)
          throw new TypeError("a stream is locked")
        clearInterval(timer)
        port.readable = port.writable = null
      },
    }
    async function requestPort() {
      if (page.refusal === "none") throw new DOMException("", "NotFoundError")
      return port
    }
    page.plugIn = () =>
      serial.dispatchEvent(Object.defineProperty(new Event("connect"), "target", { value: port }))
    Object.defineProperty(navigator, "serial", { value: Object.assign(serial, { requestPort }) })
  })
}
