import fc from "fast-check"
import { expect, test } from "vitest"
import { ChangingMap } from "../../src/core/changing-map"
import { packNumbers } from "../../src/core/numbers"

const COIN = 2
const mapOf = (columns, rows, tileOf) =>
  Buffer.from([columns, rows, ...Array.from({ length: columns * rows }, (_, at) => tileOf(at))])
const cave = mapOf(250, 20, (at) => (at % 5 === 3 ? COIN : at % 7 === 0 ? 1 : 0))

test("any changes come through a save, over any others, and the original stays as it was", () => {
  const small = mapOf(30, 6, (at) => at % 4)
  const change = fc.tuple(
    fc.integer({ min: -1, max: 30 }),
    fc.nat(6),
    fc.constantFrom(0, 0, 1, 255),
  )
  const changes = fc.array(change, { maxLength: 300, size: "max" })
  const comesThrough = fc.property(changes, changes, (made, others) => {
    const [first, second] = [new ChangingMap(small), new ChangingMap(small)]
    const expected = Buffer.from(small)
    for (const [column, row, tile] of made) {
      first.set(column, row, tile)
      if (column >= 0 && column < 30 && row < 6) expected[2 + column * 6 + row] = tile
    }
    for (const each of others) second.set(...each)
    const state = [7, ...first.save(), 8]
    expect(state[second.load(state, 1)]).toBe(8)
    expect([first.tiles, second.tiles]).toEqual([expected, expected])
    expect(small).toEqual(mapOf(30, 6, (at) => at % 4))
  })
  fc.assert(comesThrough, { seed: 26, numRuns: 100 })
})

test("a thousand coins fit in a save, whether all or every other one is taken", () => {
  for (const step of [1, 2]) {
    const [map, loaded] = [new ChangingMap(cave), new ChangingMap(cave)]
    for (let at = 3; at < 5000; at += 5 * step) map.set(at / 20, at % 20, 0)
    expect(packNumbers(map.save()).length).toBeLessThanOrEqual(150)
    loaded.load(map.save())
    expect(loaded.tiles).toEqual(map.tiles)
  }
})

test("a path through common tiles takes a byte a step, and a change that is undone takes none", () => {
  const map = new ChangingMap(mapOf(250, 20, () => 1))
  for (let column = 100; column < 250; column++) map.set(column, 10, 0)
  expect(packNumbers(map.save()).length).toBe(155)
  for (let column = 100; column < 250; column++) map.set(column, 10, 1)
  expect(map.save()).toEqual([0])
})

test("what cannot be held is refused, with the limit", () => {
  expect(() => new ChangingMap(mapOf(255, 48, () => 0))).toThrow("12240 tiles is too large")
  expect(() => new ChangingMap(cave).set(0, 0, 256)).toThrow("256 is no tile")
})
