/** The part of gifenc that is used here. It comes with no types. */
declare module "gifenc" {
  export interface FrameOptions {
    /** Red, green and blue for each index. */
    palette?: number[][]
    delay: number
    colorDepth: number
  }

  export function GIFEncoder(): {
    writeFrame(pixels: Uint8Array, width: number, height: number, options: FrameOptions): void
    finish(): void
    bytes(): Uint8Array<ArrayBuffer>
  }
}
