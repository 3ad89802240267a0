import { expect, test } from "vitest"
import { BoardHandheld } from "../../../sim/panels/board-handheld"
import { loadBoard } from "../../../tools/boards/load"
import { buildProgram } from "../../../tools/build/program"
import { loadVm } from "../../../tools/build/vm-binary"
import { project } from "../../support/handheld"

// Each of the shim's functions is called between two marks, and then a real native in its place.
const CALLS = `
import "./simulator/bus-shim"
import * as ds from "@devicescript/core"
import { Image } from "@devicescript/graphics"

const shim: any = ds
shim.setMode = shim.gpio(16).setMode
const real: any = { setMode: ds.millis, spiXfer: ds.millis, spiSendImage: ds.millis, _i2cTransaction: ds.millis }
shim.gpio(17).setMode(ds.GPIOMode.OutputLow)

async function callEach(natives: any) {
  await ds._twinMessage("start", "")
  natives.setMode(ds.GPIOMode.OutputLow)
  await ds._twinMessage("mark", "")
  natives.spiXfer(hex\`00\`)
  await ds._twinMessage("mark", "")
  natives.spiSendImage(Image.alloc(1, 2, 4), Buffer.alloc(48), 0x10001)
  await ds._twinMessage("mark", "")
  natives._i2cTransaction(0x3c, hex\`00\`, undefined)
  await ds._twinMessage("mark", "")
}
await callEach(shim)
await callEach(real)
`

test("the count of ops leaves out exactly what the bus shim adds", async () => {
  const { bytes } = await buildProgram(project, "src/calls.ts", new Map([["src/calls.ts", CALLS]]))
  const { panel } = await loadBoard("pico-explorer")
  const handheld = new BoardHandheld({ vm: loadVm(), program: bytes, panel })
  const costs = []
  let before = 0
  handheld.on("message", ({ topic }) => {
    if (topic === "mark") costs.push(handheld.ops - before)
    if (!topic.startsWith("bus/")) before = handheld.ops
  })
  handheld.run(2000)
  expect(costs).toHaveLength(8)
  expect(costs.slice(0, 4)).toEqual(costs.slice(4))
})
