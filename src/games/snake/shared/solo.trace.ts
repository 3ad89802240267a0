import { type Position, quote, refusePosition, scoredFields, type Tracer } from "pocket-brick/trace"
import { BONUS_STEPS } from "../snake-two/rules"
import { Field, Ground, NO_CELL } from "./field"
import { cellsOf, HEADINGS, laySnake, parseCell, pointOf } from "./positions.trace"
import { type Solo, Status } from "./rules"

export function soloTracer(
  modes: Tracer["modes"],
  newGame: (position: Position, seed: number, options: number[]) => Solo,
): Tracer {
  return {
    modes,

    describe(state, step) {
      const rules = newGame({}, 0, [0])
      rules.load(state)
      return {
        body: cellsOf(rules.snake).map(pointOf),
        heading: HEADINGS[step === 0 ? rules.snake.turn : rules.snake.heading],
        food: pointOf(rules.food),
        score: rules.score,
        won: rules.status === Status.Won,
        over: rules.status >= Status.Crashed,
        ...(rules.wraps && { level: rules.speed, bonus: pointOf(rules.bonus) }),
      }
    },

    stateFrom(position, seed, options) {
      const rules = newGame(position, seed, options)
      const fields = ["body", "heading", "food", ...(rules.wraps ? ["level", "bonus"] : [])]
      rules.score = scoredFields(position, fields).score ?? 0
      rules.status = position.won ? Status.Won : position.over ? Status.Crashed : Status.Moving
      placeSnake(rules, position)
      placeTreats(rules, position)
      return rules.save()
    },

    // A tick that only hesitates or blinks is no step.
    isStep: (event, before, after) =>
      event === "tick" &&
      (before.over !== after.over || String(before.body) !== String(after.body)),
  }
}

function placeSnake(rules: Solo, { body, heading }: Position): void {
  if (body !== undefined) {
    if (!Array.isArray(body) || !body.length)
      refusePosition('"body" must list cells from head to tail.')
    rules.field = new Field([])
    rules.snake = laySnake(
      rules.field,
      body.map((point) => parseCell(point, "body")),
      rules.wraps,
    )
  }
  if (heading === undefined) return
  const key = HEADINGS.indexOf(heading as string)
  if (key < 0) refusePosition(`${quote(heading)} is no heading. Use ${HEADINGS.join(", ")}.`)
  const { snake } = rules
  if (snake.length === 1) snake.face(key)
  else if ((key ^ 2) === snake.heading)
    refusePosition(`"heading" points into the snake's neck. Turn it.`)
  else snake.steer(key)
}

function placeTreats(rules: Solo, { food, bonus }: Position): void {
  const freeCell = (point: unknown, field: string): number => {
    const cell = parseCell(point, field)
    if (rules.field.groundAt(cell) !== Ground.Free)
      refusePosition(`"${field}" is on the snake. Move it.`)
    return cell
  }
  if (bonus) {
    rules.bonus = freeCell(bonus, "bonus")
    const [x, y] = bonus as number[]
    freeCell([x + 1, y], "bonus")
    rules.countdown = BONUS_STEPS
  }
  if (food) rules.food = freeCell(food, "food")
  else if (rules.food === NO_CELL || bonus || rules.field.groundAt(rules.food) !== Ground.Free)
    rules.placeFood()
}
