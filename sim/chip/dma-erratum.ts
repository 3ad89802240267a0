import type { RP2040 } from "rp2040js"

/**
 * Erratum RP2040-E13: a DMA channel that is aborted can raise its completion interrupt all the same.
 * The firmware ends each frame from the cable with an abort, and only that interrupt frees the
 * channel for the next. Silicon is documented to raise it when a transfer is in flight; this model
 * raises it whenever the channel is busy, as the firmware needs.
 */
export function interruptOnAbort({ dma }: RP2040): void {
  for (const channel of dma.channels) {
    const abort = channel.abort.bind(channel)
    channel.abort = () => {
      const wasBusy = channel.active
      abort()
      if (!wasBusy) return
      dma.intRaw |= 1 << channel.index
      dma.checkInterrupts()
    }
  }
}
