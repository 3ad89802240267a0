import { Outcome } from "pocket-brick"
import { onlyFields, type Position, refusePosition, type Tracer } from "pocket-brick/trace"
import { Duel } from "./duel/rules"
import { Field, Ground } from "./shared/field"
import { cellsOf, laySnake, parseCell, pointOf } from "./shared/positions.trace"

export const tracer: Tracer = {
  modes: { duel: [0], "duel-team": [1] },

  describe(state, step, outcome = Outcome.Playing) {
    const duel = new Duel(0, false)
    duel.load(state)
    const over = outcome !== Outcome.Playing
    const winner = [Outcome.FirstWon, Outcome.SecondWon].indexOf(outcome) + 1 || null
    return {
      step,
      snakes: duel.snakes.map((snake) => cellsOf(snake).map(pointOf)),
      food: pointOf(duel.food),
      over,
      ...(over && { winner }),
    }
  },

  stateFrom: (position, seed, [mode]) => duelAt(position, seed, mode > 0).save(),

  isStep: (event) => event === "tick",
}

/** The rules at a position. A field that it leaves out takes its value from a new game. */
export function duelAt(position: Position, seed: number, isTeam = false): Duel {
  onlyFields(position, ["step", "snakes", "food", "over", "winner"])
  if (position.over) refusePosition("that duel is over. Pass an earlier line.")

  const duel = new Duel(seed, isTeam)
  const { snakes, food } = position
  if (snakes !== undefined) {
    const isBody = (body: unknown): boolean => Array.isArray(body) && body.length > 1
    if (!Array.isArray(snakes) || snakes.length !== 2 || !snakes.every(isBody)) {
      refusePosition('"snakes" must be two lists of two or more cells, from head to tail.')
    }
    duel.field = new Field([])
    duel.snakes = (snakes as unknown[][]).map((body) => {
      const cells = body.map((point) => parseCell(point, "snakes"))
      if (cells.some((cell) => duel.field.groundAt(cell) !== Ground.Free)) {
        refusePosition('the two "snakes" share a cell. Move one.')
      }
      return laySnake(duel.field, cells, false)
    })
  }
  if (food) duel.food = parseCell(food, "food")
  if (duel.field.groundAt(duel.food) !== Ground.Free) {
    if (food) refusePosition('"food" is on a snake. Move it.')
    duel.food = duel.field.randomFreeCell(duel.random)
  }
  return duel
}
