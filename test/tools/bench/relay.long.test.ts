import { expect, it, onTestFinished } from "vitest"
import { Load } from "../../../tools/bench/relay/load"
import { relayRows } from "../../../tools/bench/relay/rows"
import { describeWithMosquitto, ourRelay } from "../../support/relay"

describeWithMosquitto("the relay's benchmark", () => {
  it("measures both brokers, and holds the relay to its budgets with 100 pairs", async () => {
    const rows = await relayRows({ pairs: [100], turns: 1, turnSeconds: 0.2, warmUpSeconds: 0 })
    expect(rows.filter(({ measured }) => !Number.isFinite(measured))).toEqual([])
    expect(rows.filter(({ board }) => board === "Mosquitto")).toHaveLength(5)
    expect(rows.filter((row) => row.budget !== undefined)).toMatchObject([
      { what: "100 pairs: messages lost", board: "relay", budget: 0 },
      { what: "100 pairs: 99th percentile, against Mosquitto's", budget: 300 },
    ])
  })
})

it("counts what a relay does not deliver", async () => {
  const load = new Load()
  onTestFinished(() => load.close())
  await load.connect((await ourRelay({ packetsAtOnce: 3, packetsASecond: 0 })).url, 1)
  const { sent, delays } = await load.play(2)
  expect(sent).toBeGreaterThan(0)
  expect(delays.length).toBeLessThanOrEqual(2)
})
