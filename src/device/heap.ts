const HOLES = 16
const HOLE_BYTES = 1500
const DIVIDER_BYTES = 24

const dividers: Buffer[] = []

/**
 * Every call allocates, and the VM then overwrites all the rest of the free block that it took from:
 * 200 µs on an RP2040 when that is the whole heap. Cutting the first 24 KB into small holes, more
 * than is allocated between two collections, keeps calls quick for 750 bytes.
 */
export function divideHeap(): void {
  const fillers: Buffer[] = []
  // The arrays grow first, or their old copies would leave gaps for the dividers to fall into.
  for (let i = 0; i < HOLES; i += 1) fillers[i] = dividers[i] = null
  for (let i = 0; i < HOLES; i += 1) {
    fillers[i] = Buffer.alloc(HOLE_BYTES)
    dividers[i] = Buffer.alloc(DIVIDER_BYTES)
  }
}
