/** Array.of. It also makes a short array literal, which the VM gathers for a rest parameter by itself. */
export function arrayOf(...items: unknown[]): unknown[] {
  return items
}
