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
        recursion: () => `steps(${below(4)})`,
        EXTERNAL: () => `outside(${number(0)})`,
        TURNS: () => "TURNS()",
        TURNS_SINCE: () => `TURNS_SINCE(${pick([`-> ${counted()}`, "detour"])})`,
        READ_COUNT: () => `READ_COUNT(${pick([`-> ${counted()}`, "detour"])})`,
        CHOICE_COUNT: () => "CHOICE_COUNT()",
        "function in a variable": () => `method(${number(0)})`,
        "list as a number": () => `${pick(["LIST_COUNT", "LIST_VALUE"])}(${list(depth - 1)})`,
        "decimal as a number": () => `INT(${pick(["FLOOR", "CEILING"])}(${decimal(depth - 1)}))`,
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
        "strings compared": () => `(${string(1)} ${pick(["==", "!=", "?", "!?"])} ${string(0)})`,
        "lists compared": () =>
          `(${list(1)} ${pick(["==", "!=", "?", "!?", "<", ">", "<=", ">=", "and"])} ${list(1)})`,
        "decimals compared": () => `(${decimal(1)} ${pick(["==", "<", ">="])} ${number(0)})`,
        "diverts compared": () => `(detour ${pick(["==", "!="])} -> lay_by)`,
      }),
    })
  // These stay exact in 32 bits, and are never divided by a whole number, where inkjs is not ink.
  const decimal = (depth = 2) =>
    oneOf({
      decimal: () => pick(["0.25", "1.5", "-2.75", "2.0", "d", "FLOAT(small)"]),
      ...(depth && {
        "decimal arithmetic": () =>
          `(${decimal(depth - 1)} ${pick(["+ 3", "- d", "* 2", "/ 2.0", "% 1.5"])})`,
        "decimal functions": () =>
          pick(["POW(d, 2)", "POW(small, 3)", "(-d)", `MIN(${decimal(0)}, 1)`]),
      }),
    })
  const string = (depth = 2) =>
    oneOf({
      string: () => pick(["s", "s", "player", '""', '" "', '"oak"', '" café  au "', '"7"']),
      ...(depth && {
        "joined strings": () => `(${string(depth - 1)} + ${pick([string, number, decimal])(0)})`,
        "composed string": () => `"${pick(["", "x ", " "])}{${pick([number, list])(0)}} {a|b}"`,
        "function in a string": () => `"{${speech()}}"`,
      }),
    })
  // Of items that share a value, inkjs picks by when they were added, so MIN and MAX get one LIST's.
  const list = (depth = 2) =>
    oneOf({
      list: () => pick(["hues", "bag", "bag", "red", "(red, blue)", "(cup, green, n17)", "hues()"]),
      ...(depth && {
        "list arithmetic": () => `(${list(depth - 1)} ${pick(["+", "-", "^"])} ${list(0)})`,
        "list stepped": () => `(${list(depth - 1)} ${pick(["+", "-"])} ${below(3)})`,
        "list functions": () => `LIST_${pick(["ALL", "INVERT", "RANDOM"])}(${list(depth - 1)})`,
        "LIST_MIN and LIST_MAX": () => `LIST_${pick(["MIN", "MAX"])}(hues)`,
        LIST_RANGE: () =>
          `LIST_RANGE(${list(depth - 1)}, ${pick([2, "red"])}, ${pick([4, "bag"])})`,
        "item by value": () => `${pick(["hues", "many"])}(${number(0)})`,
      }),
    })
  const speech = () => pick([`say(${number(0)})`, "mumble()", `spell(${below(3)})`, "quiet()"])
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
            shuffle: () => `{~${options(depth - 1)}}`,
            "printed value": () => `{${pick([string, list, decimal])()}}`,
            "function that prints": () => `{${speech()}}`,
            cycle: () => `{&${options(depth - 1)}}`,
            "once-only sequence": () => `{!${options(depth - 1)}}`,
          }),
        },
        4,
      ),
    ).join(pick([" ", " ", "", "  "]))
  const tag = () => pick([" # note", " # picture: sword", " # tune: found", " # n {a}"])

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
        "string variable": () => `~ s = ${pick(['"oak"', '"a {small} "', 'player + "!"', '""'])}`,
        "list variable": () =>
          pick([`~ bag = ${list()}`, `~ bag -= ${list(0)}`, "~ hues++", "~ hues += green"]),
        "decimal variable": () => `~ d = ${pick(["0.5", "-1.25", "FLOAT(small)"])}`,
        "divert variable": () =>
          pick(["~ detour = -> lay_by", "~ detour = -> pause", "~ method = -> double"]),
        ref: () => `~ ${pick(["halve", "halve_twice"])}(${pick(["a", "b", ...temps])})`,
        "spoken line": () =>
          pick([`~ ${speech()}`, "{verse()}", `${text(0)} {verse()} ${text(0)}`]),
        SEED_RANDOM: () => `~ SEED_RANDOM(${below(9)})`,
        "large number": () => `{${pick([70000, 2147483647, -2000000001, 65535, 256])}}`,
        ...(depth && {
          "if block": () =>
            `{ ${condition()}:\n${block(0)}\n${pick(["", `- else:\n${block(0)}\n`])}}`,
          switch: () =>
            `{ ${number(1)}:\n- 0:\n${block(0)}\n- 1:\n${block(0)}\n${pick(["", "- else: else\n"])}}`,
          "cycle block": () =>
            `{ ${pick(["cycle", "stopping", "once", "shuffle", "shuffle once", "shuffle stopping"])}:\n- ${text(0)}\n- ${text(0)}\n}`,
        }),
        ...(depth &&
          !inTunnel && {
            "conditional divert": () => `{ ${condition()} and p: -> ${forward()} }`,
            tunnel: () => `-> aside(${number(1)}) ->`,
            "tunnel in a variable": () => "-> detour ->",
            "tunnel within itself": () => `-> spiral(${below(3)}) ->`,
            "tunnel that leads elsewhere": () => "{ p and q and a == 2: -> trapdoor -> }",
            thread: () => `<- chatter(${number(0)})`,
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
=== function double(n)
~ return n * 2
=== function next(n)
~ return n + 1
=== function bump()
~ a = (a + 1) % 7
=== function steps(n)
~ temp mine = n * 2
{ n > 0:
  ~ halve(mine)
  ~ return steps(n - 1) + mine
}
~ return 1
EXTERNAL outside(n)
=== function outside(n)
~ return n % 4
=== function halve(ref n)
~ n = n / 2
=== function halve_twice(ref n)
~ halve(n)
~ halve(n)
=== function say(n)
${pick(["", "<> "])}${text(0)} {n}${pick(["", " ", " <>", " # note"])}
=== function mumble()
{p: um} {q: er} {quiet()}
=== function quiet()
{p and q:
  {""} {" "}
}
=== function spell(n)
{n: {spell(n - 1)} and }{n}
=== function verse()
~ temp opening = "{mumble()}"
{opening} ${text(0)}
{q:
  ${text(0)}
}
=== lay_by
${text(0)}
->->
=== pause
~ temp mood = bag
+ [Rest] {mood} ->->
=== spiral(n)
{n: -> spiral(n - 1) ->}
+ [Turn {n}] {n}
- ->->
=== trapdoor
->-> closing(a, q)
=== chatter(n)
~ temp said = n
{p: ${text(0)}}
{q: <- murmur}
* {n} [Ask {said}] {said} -> ${pick(knots)}
* {p and small == 5} -> ${pick(["END", "closing(n, p)"])}
- (spent) -> DONE
=== murmur
* [Listen] -> k1.part
`
  const main = `INCLUDE parts/more.ink
VAR player = "Guest"
VAR a = ${below(9)}
VAR b = -3
VAR small = 1
VAR p = false
VAR q = true
VAR s = "old"
VAR d = 0.75
VAR detour = -> lay_by
VAR method = -> next
VAR bag = ()
LIST hues = red, (green), blue = 5, grey
LIST things = (cup), pen
LIST many = ${Array.from({ length: 20 }, (_, index) => `n${index}`).join(", ")}
CONST LIMIT = 4
-> k0
${passages.join("\n")}`
  return { main, others: { "parts/more.ink": included } }
}
