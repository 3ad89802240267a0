// Each patch is shown by what a compiler without it does.
import { describe, expect, test } from "vitest"
import { codeSize } from "../../../lib/program"
import { extractCompiler, startCompiler, TEXT_PATCHES } from "../../../tools/build/devs-bundle"
import { lowerTypeScript } from "../../../tools/build/lowering"
import { addRuntime } from "../../../tools/build/lowering/runtime"
import { TYPED_PATCHES } from "../../../tools/build/patches"
import { keepDeclarations } from "../../../tools/build/patches/keep-declarations"
import { nameTablesWithoutGlobals } from "../../../tools/build/patches/named-tables"
import { rememberTypes } from "../../../tools/build/patches/remember-types"
import { runOptimizer } from "../../../tools/build/patches/run-optimizer"
import { makeShortArraysByCall } from "../../../tools/build/patches/short-arrays"
import { trustLibraries } from "../../../tools/build/patches/trust-libraries"
import { recordVariableScopes } from "../../../tools/build/patches/variable-scopes"
import { compilerWithout, compileText } from "../../support/compilers"

const SOURCE = `const TABLE = hex\`0102\`
class Ball { x = TABLE[0] }
function bounceOffTheWall(ball: Ball) { if (ball.x > 1 && ball.x < 5) { const step = ball.x + 1; ball.x = step * step } }
[new Ball()].forEach(bounceOffTheWall)
console.log({ at: 1 }.at, new Ball() instanceof Ball)`

/** Notes what reaches TypeScript itself. It goes under the other patches. */
function spied(without?) {
  const seen = { checkedFiles: [], typeQuestions: [], declarations: [] }
  const spy = ({ ts }) => {
    const { createProgram } = ts
    ts.createProgram = (options) => {
      const program = createProgram(options)
      seen.declarations.push(program.getSourceFiles().find((file) => file.isDeclarationFile))
      const [checker, { getSemanticDiagnostics }] = [program.getTypeChecker(), program]
      const { getTypeAtLocation } = checker
      checker.getTypeAtLocation = (node) => (seen.typeQuestions.push(node), getTypeAtLocation(node))
      program.getSemanticDiagnostics = (file) => {
        seen.checkedFiles.push(
          ...(file ? [file] : program.getSourceFiles()).map(({ fileName }) => fileName),
        )
        return getSemanticDiagnostics(file)
      }
      return program
    }
  }
  const devs = startCompiler(extractCompiler(TEXT_PATCHES.filter(({ name }) => name !== without)), [
    spy,
    ...TYPED_PATCHES.filter((patch) => patch !== without),
  ])
  compileText('throw new Error("an earlier build")', { devs })
  seen.checkedFiles = []
  return { ...compileText(SOURCE, { devs }), ...seen }
}

const patched = spied()
const holds = ({ bytes }, text) => Buffer.from(bytes).includes(text)

const SHOWN_BY = new Map<unknown, (build) => void>([
  [keepDeclarations, ({ declarations: [first, second] }) => expect(first === second).toBe(true)],
  [
    rememberTypes,
    ({ typeQuestions }) => expect(new Set(typeQuestions).size).toBe(typeQuestions.length),
  ],
  [
    "await-only-calls.patch",
    ({ typeQuestions }) =>
      expect(typeQuestions.map((node) => node.getText())).not.toContain("step * step"),
  ],
  [
    "no-function-names.patch",
    (build) =>
      expect([holds(build, "bounceOffTheWall"), holds(build, "Ball")]).toEqual([false, true]),
  ],
  [
    recordVariableScopes,
    ({ symbols }) => {
      const { scope } = symbols.functions
        .flatMap(({ slots }) => slots)
        .find(({ name }) => name === "step")
      expect(SOURCE.slice(scope?.start, scope?.end).trim()).toMatch(/^{ const step.*step }$/)
    },
  ],
  [
    nameTablesWithoutGlobals,
    ({ symbols }) => expect(symbols.globals.map(({ name }) => name)).not.toContain("TABLE"),
  ],
  [
    "fields-are-no-methods.patch",
    ({ symbols }) => expect(symbols.functions.map(({ name }) => name)).not.toContain("at"),
  ],
  [
    makeShortArraysByCall,
    ({ symbols }) => expect(symbols.functions.map(({ name }) => name)).toContain("arrayOf"),
  ],
  [
    runOptimizer,
    ({ bytes }) =>
      expect(codeSize(bytes)).toBeLessThan(codeSize(compileText(SOURCE, { passes: [] }).bytes)),
  ],
])

describe.each([...SHOWN_BY].map(([patch, check]) => [patch.name ?? patch, patch, check]))(
  "%s",
  (_, patch, check) => {
    test("does its job, which is not done without it", () => {
      check(patched)
      const without = spied(patch)
      expect(() => check(without)).toThrow(expect.objectContaining({ name: "AssertionError" }))
    })
  },
)

test("nothing can be had from the bundle without export-internals.patch", () => {
  expect(() => compilerWithout("export-internals.patch")).toThrow("reading 'internals'")
})

test("there is no runtime to call without addRuntime", () => {
  expect(() => compileText(SOURCE, { devs: compilerWithout(addRuntime) })).toThrow()
})

test("only the program is checked, since DeviceScript's libraries do not fit the library's types", () => {
  expect(patched.checkedFiles.join()).toMatch(/^\/?src\/main.ts$/)
  expect(() => spied(trustLibraries)).toThrow("node_modules/@devicescript/core/")
})

// language.long.test.ts has the compiler without lowerTypeScript.
test("every patch has its test here", () => {
  const all = [...TYPED_PATCHES, ...TEXT_PATCHES.map(({ name }) => name)]
  const others = ["export-internals.patch", addRuntime, trustLibraries, lowerTypeScript]
  expect(new Set([...SHOWN_BY.keys(), ...others])).toEqual(new Set(all))
})

test("a missing await and a wrong type are still refused", () => {
  expect(() => compileText("async function f() {}\nf()")).toThrow(
    "src/main.ts:2:1: Put await before this call",
  )
  expect(() => compileText('const count: number = "one"')).toThrow("src/main.ts:1:7: Type 'string'")
})
