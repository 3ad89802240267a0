import { Random } from "../../../src/core/random"

const KNOTS = 5
const WORDS = ["oak", "rain falls", "a  wide gap", "café", "“so”", "it’s…", "x—y", "ß", "no.", "7"]

/**
 * A random story, and a file that it includes. Diverts that no choice stands before only go forward,
 * and sums are kept small, so every turn ends. `used` collects the features that went in.
 */
export function generateInk(seed: number, used = new Set<string>()) {
  const random = new Random(seed)
  const below = (limit: number) => random.below(limit)
  const pick = (items) => items[below(items.length)]
  const several = (max: number, make) => Array.from({ length: 1 + below(max) }, make)
  /** Makes one of some features, or more likely the first if there is a `bias`. */
  const oneOf = (features: Record<string, () => string>, bias = 0) => {
    const names = Object.keys(features)
    const name = names[Math.max(0, below(names.length + bias) - bias)]
    used.add(name)
    return features[name]()
  }

  const knots = Array.from({ length: KNOTS }, (_, index) => `k${index}`)
  const labels = []
  let temps = []
  let knot = 0
  let inTunnel = false

  const counted = () => pick([...knots, ...knots.map((name) => `${name}.part`), ...labels, "aside"])
  const number = (depth = 2) =>
    oneOf({
      literal: () => String(pick([0, 1, 2, 3, 5, 200, -4])),
      variable: () => pick(["a", "b", "small", "LIMIT", ...temps]),
      "visit count": counted,
      ...(depth && {
        arithmetic: () => `(${number(depth - 1)} ${pick(["+", "-", "*"])} ${number(0)})`,
        division: () => `(${number(depth - 1)} ${pick(["/", "%", "mod"])} ${pick([2, 3, -5])})`,
        negation: () => `(-${pick(["a", "b", counted(), `(1 + ${number(0)})`])})`,
        "MIN and MAX": () => `${pick(["MIN", "MAX"])}(${number(depth - 1)}, ${number(0)})`,
        rounding: () => `${pick(["INT", "FLOOR", "CEILING"])}(${number(depth - 1)})`,
        RANDOM: () => `RANDOM(${pick([-2, 0, 1])}, ${pick([1, 6, 100])})`,
        function: () => `gap(${number(depth - 1)}, ${number(0)})`,
        "truth as a number": () => `(${truth(0)} + 1)`,
      }),
    })
  const truth = (depth = 2) =>
    oneOf({
      boolean: () => pick(["p", "q", "true", "false"]),
      "count compared": () => `(${counted()} ${pick(["==", "<", ">", ">=", "!="])} ${below(4)})`,
      ...(depth && {
        comparison: () => `(${number(1)} ${pick(["==", "!=", "<", ">", "<=", ">="])} ${number(1)})`,
        logic: () => `(${condition(depth - 1)} ${pick(["&&", "and", "or"])} ${condition(0)})`,
        not: () => `(not ${condition(depth - 1)})`,
      }),
    })
  const condition = (depth = 2) => (below(4) ? truth(depth) : counted())

  const options = (depth: number) =>
    [text(depth), ...several(3, () => (below(5) ? text(depth) : " "))].join("|")
  const text = (depth = 2) =>
    several(3, () =>
      oneOf(
        {
          words: () => pick(WORDS),
          ...(depth && {
            interpolation: () => `{${pick([number, truth])()}}`,
            name: () => "{player}",
            "conditional text": () =>
              `{${condition()}:${text(depth - 1)}${pick(["", `|${text(0)}`])}}`,
            sequence: () => `{${options(depth - 1)}}`,
            cycle: () => `{&${options(depth - 1)}}`,
            "once-only sequence": () => `{!${options(depth - 1)}}`,
          }),
        },
        4,
      ),
    ).join(pick([" ", " ", "", "  "]))
  const tag = () => pick([" # note", " # picture: sword", " # tune: found"])

  const forward = () =>
    knot + 1 < KNOTS
      ? `k${knot + 1 + below(KNOTS - knot - 1)}${pick(["", ".part"])}`
      : pick(["END", "DONE", `closing(${number(1)}, ${truth(1)})`])
  const block = (depth: number) => several(2, () => line(depth)).join("\n")
  const line = (depth = 1) =>
    oneOf(
      {
        line: () => text(),
        glue: () => pick([`${text(1)} <>`, `${text(1)}<>`, `<> ${text(1)}`, `<>${text(1)}`, "<>"]),
        tag: () => pick([text(1), text(1), ""]) + tag(),
        assignment: () => `~ ${pick(["a", "b", ...temps])} = ${number()} % 50`,
        increment: () => pick(["~ a++", "~ b--", "~ a += 2", "~ b -= 3", "~ bump()"]),
        "small variable": () => `~ small = ${pick(["0", "2", "5", "RANDOM(1, 6)"])}`,
        "boolean variable": () => `~ ${pick(["p", "q"])} = ${truth()}`,
        "large number": () => `{${pick([70000, 2147483647, -2000000001, 65535, 256])}}`,
        ...(depth && {
          "if block": () =>
            `{ ${condition()}:\n${block(0)}\n${pick(["", `- else:\n${block(0)}\n`])}}`,
          switch: () =>
            `{ ${number(1)}:\n- 0:\n${block(0)}\n- 1:\n${block(0)}\n${pick(["", "- else: else\n"])}}`,
          "cycle block": () =>
            `{ ${pick(["cycle", "stopping", "once"])}:\n- ${text(0)}\n- ${text(0)}\n}`,
        }),
        ...(depth &&
          !inTunnel && {
            "conditional divert": () => `{ ${condition()} and p: -> ${forward()} }`,
            tunnel: () => `-> aside(${number(1)}) ->`,
          }),
      },
      3,
    )

  const label = (scope: string) => {
    if (below(3)) return ""
    used.add("label")
    labels.push(`${scope}.l${labels.length}`)
    return `(l${labels.length - 1}) `
  }
  const weave = (scope: string, level: number) => {
    const choice = () => {
      const mark = oneOf({ "once-only choice": () => "*", "sticky choice": () => "+" }).repeat(
        level,
      )
      const guard = oneOf({ choice: () => "", "conditional choice": () => `{${condition()}} ` }, 1)
      const words = oneOf({
        "echoed choice": () => `say ${text(1)}`,
        "silent choice": () => `[${text(1)}]`,
        "split choice": () =>
          `go ${text(1)}${pick(["", " <>"])}[${pick(["", text(1)])}] ${text(1)}`,
      })
      const after = oneOf(
        {
          outcome: () => block(1),
          ...(level < 3 && { "nested choice": () => weave(scope, level + 1) }),
          ...(!inTunnel && {
            divert: () => `${line()}\n-> ${pick([...knots, `${pick(knots)}.part`])}`,
          }),
          ...(!inTunnel &&
            labels.length && { "divert to a label": () => `-> ${pick(gathers) ?? "k0"}` }),
        },
        1,
      )
      return `${mark} ${label(scope)}${guard}${words}${below(8) ? "" : tag()}\n${after}`
    }
    const choices = several(level > 1 ? 2 : 3, choice)
    if (below(12)) {
      used.add("fallback choice")
      const guard = below(8) ? "" : `{${condition()}} `
      choices.push(`${pick(["+", "+", "+", "+", "*"]).repeat(level)} ${guard}->\n${line()}`)
    }
    used.add("gather")
    const name = label(scope)
    if (name && !inTunnel && !temps.length) gathers.push(labels.at(-1))
    return `${choices.join("\n")}\n${"- ".repeat(level)}${name}${below(2) ? `so ${text(1)}` : ""}`
  }
  const gathers = []

  const flow = (scope: string) => {
    temps = []
    const start = below(3) ? "" : `~ temp t = ${number(1)} % 9\n`
    if (start) temps = ["t"]
    if (start) used.add("temp")
    return `${start}${below(6) ? block(1) : ""}\n${below(5) ? weave(scope, 1) : ""}\n${block(1)}`
  }
  const passages = knots.map((name, index) => {
    knot = index
    return `=== ${name}\n${flow(name)}\n-> part\n= part\n${flow(`${name}.part`)}\n-> ${forward()}\n`
  })

  inTunnel = true
  temps = ["t"]
  const counts = `{${knots.join(" + ")}}`
  const included = `=== aside(t)\n${block(1)}\n${below(2) ? weave("aside", 1) : ""}\n${line()}\n->->
=== closing(n, yes)
{n} {yes} ${counts}
-> END
=== function gap(t, u)
{ t > u:
  ~ return t - u
}
~ return u - t
=== function bump()
~ a = (a + 1) % 7
`
  const main = `INCLUDE parts/more.ink
VAR player = "Guest"
VAR a = ${below(9)}
VAR b = -3
VAR small = 1
VAR p = false
VAR q = true
CONST LIMIT = 4
-> k0
${passages.join("\n")}`
  return { main, others: { "parts/more.ink": included } }
}
