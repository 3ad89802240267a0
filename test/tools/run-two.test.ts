import { expect, test } from "vitest"
import { launchOf } from "../../tools/run/modes"
import { planRun } from "../../tools/run/plan"
import { brick, expectRefusal } from "../support/brick"
import { project } from "../support/handheld"

async function trace(...args: string[]) {
  const { stdout, stderr } = await brick([
    "run",
    "--open",
    "duel",
    "--seed",
    "1",
    "--trace",
    ...args,
  ])
  expect(stderr).toBe("")
  const lines = stdout.trim().split("\n")
  const viewOf = (player: number) =>
    lines.map((line) => JSON.parse(line)).filter((view) => view.player === player)
  expect(viewOf(2)).toEqual(viewOf(1).map((view) => ({ ...view, player: 2 })))
  return viewOf(1)
}

test("--open duel traces both handhelds, which agree under --loss", async () => {
  const steps = await trace("--loss", "0.2", "--keys", "2:down wait:3000")
  expect(Object.keys(steps[0])).toEqual(["player", "step", "snakes", "food", "over"])
  expect(steps.map(({ step }) => step)).toEqual([0, 1, 2, 3])
  expect(steps[3]).toMatchObject({ over: true, winner: 1 })
})

test("--loss 1 is a cut cable, and --from sets the position", async () => {
  const from = {
    snakes: [
      [
        [4, 4],
        [3, 4],
      ],
      [
        [6, 4],
        [7, 4],
      ],
    ],
    food: [0, 0],
  }
  const steps = await trace("--loss", "1", "--keys", "wait:3000", "--from", JSON.stringify(from))
  expect(steps).toEqual([{ player: 1, step: 0, ...from, over: false }])
})

test("a line can be given back to --from, and a step waits for the other's --delay", async () => {
  const prompt = await trace("--keys", "wait:250")
  expect(prompt).toHaveLength(2)
  const from = ["--from", JSON.stringify(prompt[1])]
  const late = ["--two", "--delay", "300", "--keys", "wait:250", "--trace", ...from]
  const { stdout } = await brick(["run", "--open", "duel", ...late])
  const lines = stdout.trim().split("\n")
  expect(lines).toContain(JSON.stringify({ ...prompt[1], step: 0 }))
  expect(lines.filter((line) => line.includes('"step":1')).length).toBeLessThan(2)
})

test("--two is refused for a game for one", async () => {
  expectRefusal(await brick(["run", "--open", "snake", "--two"]), '"snake" is a game for one')
})

test.each([
  [{ open: "duel", loss: "20%" }, "is no share"],
  [{ open: "duel", delay: "100ms" }, "is no delay"],
  [{ open: "duel", delay: "1001" }, "up to 1000"],
  [{ open: "snake", loss: "0.2" }, "--loss needs a cable"],
  [{ open: "duel", rival: "computer", delay: "5" }, "--delay needs a cable"],
  [{ open: "duel", keys: "3:up" }, "not there"],
  [{ open: "snake", keys: "2:up" }, "only with --two"],
  [{ two: true }, "--two needs a game"],
])("%j is refused", (options, cause) => {
  expect(() => planRun(project, options)).toThrow(cause)
})

test.each([
  [{ body: [] }, "no field"],
  [{ snakes: [[[1, 1]], [[3, 3]]] }, "two or more cells"],
  [
    {
      snakes: [
        [
          [1, 1],
          [1, 2],
        ],
        [
          [1, 1],
          [2, 1],
        ],
      ],
    },
    "share a cell",
  ],
  [{ food: [0, 2] }, "on a snake"],
])("the position %j is refused", (position, cause) => {
  expect(() => launchOf(project, "duel", 1, position)).toThrow(cause)
})

test("a duel needs the link to be built in", () => {
  expect(() => launchOf({ ...project, link: false }, "duel", 1)).toThrow('Set "link" to true')
})
