import { millis, sleep } from "@devicescript/core"

const LINE = "This line keeps the RP2040 firmware from freezing in its sleep."
/** The line, its "> " and its line break are 66 bytes, each 40 ms long at 250 baud. */
const LINE_MS = 66 * 40

/**
 * The stock RP2040 firmware can lose its timer's alarm and then sleep for ever, but it never sleeps
 * while it has log to send. So the log goes slowly to a spare pin, and is topped up exactly as fast
 * as it drains: any faster, and its ring would overflow and look empty.
 */
export async function stayAwake(): Promise<void> {
  for (let due = millis() + LINE_MS; ; due += LINE_MS) {
    console.log(LINE)
    await sleep(due - millis())
  }
}
