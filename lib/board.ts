import { z } from "zod"

// The shape of a file in boards/. Pins are GPIO numbers, not places on the header.

const pin = z.int().min(0)
const byte = z.int().min(0).max(255)

const spiPins = { sck: pin, mosi: pin, cs: pin, dc: pin }

const backlight = {
  light: pin.optional(),
  /** For a module whose backlight comes on when its pin is low. */
  lightIsActiveLow: z.boolean().optional(),
}

/** 180 is for a one-bit panel that is mounted upside down. */
const halfTurn = z.literal([0, 180]).optional()

const direction = z.enum(["up", "down", "left", "right"])

/** Any more than 90 exceeds the 8.5 V that the controller is rated for. */
const voltageSetting = z.int().min(1).max(90)

const pcd8544 = z.strictObject({
  kind: z.literal("pcd8544"),
  ...spiPins,
  ...backlight,
  reset: pin,
  rotation: halfTurn,
  bias: z.int().min(0).max(7).optional(),
  /** The settings for the faintest contrast and the darkest. */
  voltage: z
    .tuple([voltageSetting, voltageSetting], "expected the lowest and highest, such as [39, 84]")
    .optional(),
})

const st7789 = z.strictObject({
  kind: z.literal("st7789"),
  ...spiPins,
  ...backlight,
  reset: pin.optional(),
  /** The glass as the player sees it, and its place in the controller's memory when so turned. */
  width: z.int().min(168).max(320),
  height: z.int().min(96).max(320),
  offset: z.tuple([z.int().min(0), z.int().min(0)]),
  rotation: z.literal([0, 90, 180, 270]),
  /** Labels buttons at the glass's corners: top left, bottom left, top right, bottom right. */
  corners: z.tuple([direction, direction, direction, direction]).optional(),
  /** What the glass's maker sends the controller: each a command and then its parameters. */
  setup: z.array(z.array(byte).min(1)).optional(),
})

const oled = z.strictObject({
  kind: z.literal("oled"),
  sda: pin,
  scl: pin,
  /** Only for a module that is not recognised by itself. */
  controller: z.enum(["ssd1306", "sh1106"]).optional(),
  /** Both controllers are specified up to 400, which is the default. */
  kHz: z.int().min(400).max(1000).optional(),
  rotation: halfTurn,
})

const spiOled = z.strictObject({
  kind: z.literal("oled-spi"),
  ...spiPins,
  reset: pin,
  /** Without it all three work, and an SH1106 shows the picture two pixels to the left. */
  controller: z.enum(["ssd1306", "ssd1309", "sh1106"]).optional(),
  rotation: halfTurn,
})

const battery = z.strictObject({
  /** An analogue pin, which sees the battery's voltage divided by `divider`. */
  pin,
  divider: z.number().min(1),
  /** Volts. At `low` the handheld saves and warns, so it must be well above where the chip fails. */
  low: z.number().positive(),
  full: z.number().positive(),
})

export const NO_PICO_2 = "A Pico 2 (RP2350) has no DeviceScript firmware. Use a Pico or a Pico W."

const moduleName = z.enum(
  [
    "pico",
    "pico-w",
    "picosystem",
    "rp2040",
    "esp32-devkitc",
    "esp32c3-supermini",
    "esp32s3-devkitc",
  ],
  {
    error: ({ input }) =>
      /pico.?2|rp235/i.test(String(input)) ? NO_PICO_2.slice(0, -1) : undefined,
  },
)

export const boardSchema = z.strictObject({
  title: z.string(),
  module: moduleName,
  /** The flash of an RP2040 module, in megabytes. From 2, a program can be as large as 1 MB. */
  flashMB: z.int().min(1).max(16).optional(),
  /** What to buy, besides the module. */
  parts: z.array(z.string()),
  panel: z.discriminatedUnion("kind", [pcd8544, st7789, oled, spiOled]),
  /** Each joins its pin to ground. `pause` is for a joystick, which cannot press opposites. */
  buttons: z.strictObject({
    up: pin,
    down: pin,
    left: pin,
    right: pin,
    pause: z.array(pin).max(3).optional(),
  }),
  buzzer: pin.optional(),
  cable: pin.optional(),
  battery: battery.optional(),
  /** An unconnected pin, which an RP2040 needs: see src/device/stay-awake.ts. */
  spare: pin.optional(),
  /** For a product whose panel and buttons come wired. */
  readyMade: z.boolean().optional(),
  notes: z.array(z.string()).optional(),
})

export type BoardDescription = z.infer<typeof boardSchema>
export type PanelDescription = BoardDescription["panel"]
export type SpiPanelDescription = Exclude<PanelDescription, { kind: "oled" }>
export type St7789Description = z.infer<typeof st7789>

/** A description that has passed its checks. Its id is its file's name. */
export interface Board extends BoardDescription {
  id: string
}

/** Undefined for a panel on SPI. */
export function i2cKHz(panel: PanelDescription): number | undefined {
  return panel.kind === "oled" ? (panel.kHz ?? 400) : undefined
}

/** Undefined for a panel whose backlight has no pin, or that has none. */
export function backlightOf(
  panel: PanelDescription,
): { pin: number; isActiveLow: boolean } | undefined {
  if (!("light" in panel) || panel.light === undefined) return undefined
  return { pin: panel.light, isActiveLow: !!panel.lightIsActiveLow }
}
