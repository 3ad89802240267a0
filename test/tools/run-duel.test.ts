import { expect, test } from "vitest"
import { launchOf } from "../../tools/run/modes"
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

test.each([
  [["--open", "duel", "--loss", "20%"], "is no share"],
  [["--open", "snake", "--loss", "0.2"], "needs a cable"],
  [["--open", "duel", "--keys", "3:up"], "not there"],
])("%j is refused", async (args, cause) => {
  expectRefusal(await brick(["run", ...args]), cause)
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
