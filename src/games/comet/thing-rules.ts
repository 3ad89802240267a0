import { Kind, Trait, TRAITS_TABLE } from "./assets"

/** Places and speeds are in sixteenths of a pixel: whole numbers are quick, and can be saved. */
export const FINE = 16

const TRAIT_COUNT = Trait.Young + 1

export function traitOf(kind: Kind, trait: Trait): number {
  return TRAITS_TABLE[kind * TRAIT_COUNT + trait]
}

/** A foe, a bullet, a gift or a blast. `x` and `y` are its top left. */
export class Thing {
  width: number
  height: number

  /** The VM searches fields in order, so those that every tick reads come first. */
  constructor(
    public x: number,
    public y: number,
    public dx: number,
    public dy: number,
    /** Ticks into its round of moves. */
    public age: number,
    public kind: Kind,
    public health: number,
  ) {
    this.width = traitOf(kind, Trait.Width)
    this.height = traitOf(kind, Trait.Height)
  }

  /** Changes its kind, about its middle. */
  become(kind: Kind): void {
    const traits = kind * TRAIT_COUNT
    const width = TRAITS_TABLE[traits + Trait.Width]
    const height = TRAITS_TABLE[traits + Trait.Height]
    this.x += (this.width - width) * (FINE / 2)
    this.y += (this.height - height) * (FINE / 2)
    this.age = 0
    this.kind = kind
    this.health = TRAITS_TABLE[traits + Trait.Health]
    this.width = width
    this.height = height
  }
}
