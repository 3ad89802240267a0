import { z } from "zod"

// The shape of a file in boards/. Pins are GPIO numbers, not places on the header.

const pin = z.int().min(0)

const spiPins = {
  sck: pin,
  mosi: pin,
  cs: pin,
  dc: pin,
  light: pin.optional(),
  /** For a module whose backlight comes on when its pin is low. */
  lightIsActiveLow: z.boolean().optional(),
}

const direction = z.enum(["up", "down", "left", "right"])

const pcd8544 = z.strictObject({ kind: z.literal("pcd8544"), ...spiPins, reset: pin })

const st7789 = z.strictObject({
  kind: z.literal("st7789"),
  ...spiPins,
  reset: pin.optional(),
  /** The glass as the player sees it, and its place in the controller's memory when so turned. */
  width: z.int().min(168).max(320),
  height: z.int().min(96).max(320),
  offset: z.tuple([z.int().min(0), z.int().min(0)]),
  rotation: z.literal([0, 90, 180, 270]),
  /** Labels buttons at the glass's corners: top left, bottom left, top right, bottom right. */
  corners: z.tuple([direction, direction, direction, direction]).optional(),
})

const oled = z.strictObject({
  kind: z.literal("oled"),
  sda: pin,
  scl: pin,
  /** Only for a module that is not recognised by itself. */
  controller: z.enum(["ssd1306", "sh1106"]).optional(),
  /** Both controllers are specified up to 400, which is the default. */
  kHz: z.int().min(400).max(1000).optional(),
})

export const boardSchema = z.strictObject({
  title: z.string(),
  module: z.enum(["pico", "esp32-devkitc", "esp32c3-supermini"]),
  /** What to buy, besides the module. */
  parts: z.array(z.string()),
  panel: z.discriminatedUnion("kind", [pcd8544, st7789, oled]),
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
  /** An unconnected pin, which an RP2040 needs: see src/device/stay-awake.ts. */
  spare: pin.optional(),
  /** For a product whose panel and buttons come wired. */
  readyMade: z.boolean().optional(),
  notes: z.array(z.string()).optional(),
})

export type BoardDescription = z.infer<typeof boardSchema>
export type PanelDescription = BoardDescription["panel"]
export type St7789Description = z.infer<typeof st7789>

/** A description that has passed its checks. Its id is its file's name. */
export interface Board extends BoardDescription {
  id: string
}

/** Undefined for a panel on SPI. */
export function i2cKHz(panel: PanelDescription): number | undefined {
  return panel.kind === "oled" ? (panel.kHz ?? 400) : undefined
}
