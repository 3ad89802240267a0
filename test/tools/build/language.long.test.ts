import { expect, test } from "vitest"
import { compile, runCompiler } from "../../../tools/build/compiler"
import { lowerTypeScript } from "../../../tools/build/lowering"
import { PASSES } from "../../../tools/build/optimizer/optimize"
import { programSources, withoutUnusedTables } from "../../../tools/build/sources"
import { compilerWithout } from "../../support/compilers"
import { inNodeAndOnVm } from "../../support/differential"
import { generatedTypeScript } from "../../support/generated-typescript"
import { project } from "../../support/handheld"
import { FEATURES } from "./language"

const ENTRY = "src/main.ts"
const PER_PROGRAM = 8

test.each([1, 9, 17, 25])(
  "generated modules from seed %i on do what they do in Node",
  async (first) => {
    const seeds = Array.from({ length: PER_PROGRAM }, (_, index) => first + index)
    const { node, vm } = await inNodeAndOnVm(
      Object.fromEntries(seeds.map((seed) => [`seed ${seed}`, generatedTypeScript(seed)])),
    )
    expect(vm).toEqual(node)
    expect(new Set(Object.values(node).map(String)).size).toBe(PER_PROGRAM)
  },
)

test("lowered code keeps what it needs alive, when the VM collects at every allocation", async () => {
  const { node, vm } = await inNodeAndOnVm(FEATURES, { collectsAlways: true })
  expect(vm).toEqual(node)
})

test("lowered code does the same in a board's build, which keeps no variables", async () => {
  const { node, vm } = await inNodeAndOnVm(FEATURES, { passes: PASSES })
  expect(vm).toEqual(node)
})

const plainCompiler = compilerWithout(lowerTypeScript)

/** Without the lowerings, and without the runtime that only they call. */
function compilePlainly(sources) {
  const plain = new Map([...sources, ["src/runtime/index.ts", 'import "./array-of"']])
  return runCompiler(plain, ENTRY, { devs: plainCompiler })
}

test("the stock handheld is the same to the byte without the lowerings, and so no slower", async () => {
  const sources = withoutUnusedTables(programSources(project), ENTRY)
  const { bytes } = await compile(sources, ENTRY)
  expect(Buffer.compare(bytes, compilePlainly(sources).bytes)).toBe(0)
})

test("a game pays only for what it uses", async () => {
  const withGame = (text) =>
    new Map([
      [ENTRY, 'import "../games/game"'],
      ["games/game.ts", text],
    ])
  const sizeOf = async (text) => (await compile(withGame(text), ENTRY)).bytes.length
  const PLAIN = `class Bat { size = 3; grow(by: number) { this.size = this.size * by } }
    const bat = new Bat()
    for (const by of [2, 3]) bat.grow(by)
    console.log(bat.size)`
  const UNUSED = `class Ball { #x = 1; get size() { return this.#x } roll() {} }
    function* turns() { yield new Ball() }
    enum Side { Left }`
  const plainSize = compilePlainly(withGame(PLAIN)).bytes.length

  expect([await sizeOf(PLAIN), await sizeOf(`${PLAIN}\n${UNUSED}`)]).toEqual([plainSize, plainSize])
  expect(await sizeOf(`${PLAIN}\n${UNUSED}\nturns()`)).toBeGreaterThan(plainSize)
  expect(() => compilePlainly(withGame(UNUSED))).toThrow("unsupported class member")
})
