import { GPIOPinState, type RP2040, type RPI2C } from "rp2040js"
import type { WiredPanel } from "../panels/wired-panel"

// rp2040js moves every byte in no time. Here each takes as long as the firmware's own clock
// settings make it, and only then reaches the panel.

const SPI_FUNCTION = 1
const I2C_FUNCTION = 3
/** In mode 0 the controller rests for a clock and a half between bytes. */
export const SPI_CLOCKS_A_BYTE = 9.5
/** Eight bits and the acknowledgement. */
export const I2C_CLOCKS_A_BYTE = 9
const UART_BITS_A_BYTE = 10
const I2C_TX_EMPTY = 1 << 4
const NANOS = 1e9

/** `onByte` is called as each byte reaches the panel. */
export function wirePanel(mcu: RP2040, panel: WiredPanel, onByte: () => void): void {
  const { wiring } = panel
  if (wiring.kind === "oled") {
    const isRouted = (): boolean =>
      [wiring.sda, wiring.scl].every((pin) => mcu.gpio[pin].functionSelect === I2C_FUNCTION)
    return timeI2c(mcu, mcu.i2c[(wiring.sda >> 1) & 1], panel, isRouted, onByte)
  }

  for (const pin of mcu.gpio) {
    pin.addListener((state) => panel.setPin(pin.index, state === GPIOPinState.High))
  }
  const spi = mcu.spi[(wiring.sck >> 3) & 1]
  const routed = (pin: number): number => (mcu.gpio[pin].functionSelect === SPI_FUNCTION ? pin : -1)
  let leaving = 0
  const lastBit = mcu.clock.createAlarm(() => {
    panel.configureSpi(routed(wiring.sck), routed(wiring.mosi), spi.spiMode, spi.clockFrequency)
    panel.spiByte(leaving)
    onByte()
    spi.completeTransmit(0)
  })
  spi.onTransmit = (byte) => {
    leaving = byte
    lastBit.schedule((SPI_CLOCKS_A_BYTE * NANOS) / spi.clockFrequency)
  }
}

interface I2cInternals {
  spikelen: number
  setInterrupts(mask: number): void
}

function timeI2c(
  mcu: RP2040,
  i2c: RPI2C,
  panel: WiredPanel,
  isRouted: () => boolean,
  onByte: () => void,
): void {
  const internals = i2c as unknown as I2cInternals
  const after = (clocks: number, action: () => void): void => {
    // The controller adds 8 cycles and its spike filter to the two counts. Rise time is left out.
    const cycles = i2c.sclHighPeriod + i2c.sclLowPeriod + internals.spikelen + 8
    mcu.clock.createAlarm(action).schedule((clocks * cycles * NANOS) / mcu.clkSys)
  }
  i2c.onStart = () => after(1, () => i2c.completeStart())
  i2c.onStop = () => after(1, () => i2c.completeStop())
  i2c.onConnect = (address) =>
    after(I2C_CLOCKS_A_BYTE, () => {
      const answered = isRouted() && panel.i2cStart(address)
      i2c.completeConnect(answered)
      if (!answered) internals.setInterrupts(I2C_TX_EMPTY)
    })
  i2c.onReadByte = () => after(I2C_CLOCKS_A_BYTE, () => i2c.completeRead(panel.i2cRead()))
  i2c.onWriteByte = (byte) =>
    after(I2C_CLOCKS_A_BYTE, () => {
      panel.i2cWrite(byte)
      onByte()
      i2c.completeWrite(true)
      // The firmware waits for this flag, which rp2040js raises only as a byte starts.
      internals.setInterrupts(I2C_TX_EMPTY)
    })
}

/** Holds each UART's DMA back to its baud rate, on which the cure for the freeze depends. */
export function timeUarts(mcu: RP2040): void {
  for (const uart of mcu.uart) {
    const sent = mcu.clock.createAlarm(() => mcu.dma.setDREQ(uart.dreq.tx))
    uart.onByte = () => {
      mcu.dma.clearDREQ(uart.dreq.tx)
      sent.schedule((UART_BITS_A_BYTE * NANOS) / uart.baudRate)
    }
  }
}

/** Steps the state machine that sends on the cable by the chip's clock, and not by the desktop's. */
export function timeCable(mcu: RP2040): void {
  const [pio] = mcu.pio
  const step = mcu.clock.createAlarm(() => {
    const machine = pio.machines.find(({ enabled }) => enabled)
    if (!machine) return
    const before = machine.cycles
    machine.step()
    pio.checkChangedPins()
    const divider = machine.clockDivInt + machine.clockDivFrac / 256
    step.schedule((Math.max(1, machine.cycles - before) * divider * NANOS) / mcu.clkSys)
  })
  pio.run = () => step.schedule(0)
}
