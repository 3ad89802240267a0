// Added to the page by `brick play` alone.
import type { LiveHandheld } from "../host/live-handheld"
import { connectToServer, LOADED_PAGE, showBanner } from "./connection"
import { setUpMeter } from "./meter"

export interface BuildStatus {
  /** Changes whenever there is a new page. */
  page: number
  error?: string
}

const RETRY_MS = 1000
const BOOT_MS = 1000

function listen(): void {
  const socket = connectToServer()
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    const { page, error } = JSON.parse(data) as BuildStatus
    if (page !== LOADED_PAGE) location.reload()
    showBanner(error && `The build failed. Mend this and save.\n\n${error}`)
  }
  socket.onclose = () => setTimeout(listen, RETRY_MS)
}

listen()
setUpMeter()

// An author who has just saved should not wait through the blank screen at power-on.
addEventListener(
  "brick:power-on",
  (event) => {
    const handheld = (event as CustomEvent<LiveHandheld>).detail
    handheld.clock.run(BOOT_MS, () => handheld.hasStarted)
  },
  { once: true },
)
