import { ALL_BUT_BIT_0, FieldBits, twoBytes, Word } from "./table-rules"
import { firstPosition, Position, StoryOf, Value } from "./value-rules"

const OPS_A_STEP = 160

/**
 * Version 1 of Pocket Brick saved addresses, and kept temporaries and tunnels in fixed fields.
 * The `plan`, which tools/story/version-1/plan.ts describes, says what they have become.
 */
export function upgrade<T>(story: StoryOf<T>, plan: Buffer, old: number[]): Position {
  let at = 0
  const next = (): number => twoBytes(plan, (at += 2) - 2)
  const read = (): number => {
    story.host.spend(OPS_A_STEP)
    const field = next()
    return (
      (old[field >> FieldBits.WordAt] >> ((field >> FieldBits.LowestBitAt) & FieldBits.Mask)) &
      ~(ALL_BUT_BIT_0 << (field & FieldBits.Mask))
    )
  }

  const position = firstPosition(story.table, old[Word.Dice])
  const memory = position.memory as number[]
  for (let field = next(); field; field = next()) {
    const value = read()
    const most = ~(ALL_BUT_BIT_0 << (field & FieldBits.Mask))
    memory[field >> FieldBits.WordAt] |=
      (most < 0 || value < most ? value : most) <<
      ((field >> FieldBits.LowestBitAt) & FieldBits.Mask)
  }

  // From the innermost tunnel outwards. Each frame ends with its place, and the innermost's is taken off.
  const places = at
  let locals: Value[] = []
  let frame = 0
  for (let address = old[Word.Place]; address && at < plan.length;) {
    story.host.spend(OPS_A_STEP)
    const known = next()
    const place = next()
    if (!known) {
      frame = at
      at = place
    } else if (known === address) {
      locals = [place, ...locals]
      at = frame - 2
      const end = next()
      address = read()
      while (at < end) locals = [next() ? !!read() : read(), ...locals]
      at = places
    }
  }
  memory[Word.Place] = locals.pop() as number
  position.locals = locals
  return position
}
