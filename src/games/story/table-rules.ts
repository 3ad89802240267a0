// What tools/story compiles ink to. A table is a header, its places, code, then pictures and tunes.
// A story that is too long for one table has its code and media in further ones: see features/long-rules.ts.

/** The instructions of a stack machine. A byte from SMALL_NUMBER up pushes how far above that it is. */
export enum Op {
  // A run of packed text follows: its length, then its bytes.
  Words,
  WordsAndSpace,
  Line,

  // A field of the memory follows, in two bytes.
  Load,
  IsZero,
  Count,
  Store,
  LoadFlag,

  // Two bytes follow: an address, an index or a number.
  JumpIf,
  Jump,
  LoadWord,
  StoreWord,
  LoadLocal,
  StoreLocal,
  /** Passes over as many of the jumps that follow as the stack says, up to the operand. */
  Skip,
  Push,
  /** A place follows, and then a run of text. */
  Offer,
  /** The place to return to is on the stack. */
  Call,
  Picture,
  Tune,

  // Two bytes follow these too. They are carried out in features/.
  OfferDraft,
  Fallback,
  TakeFallback,
  /** Prints a run that is elsewhere in the table. */
  Repeat,
  Mixed,
  IsTrue,
  PrintAny,
  Literal,
  BeginString,
  ToString,
  Name,
  Decimal,
  ToDecimal,
  Power,
  EmptyList,
  Item,
  Include,
  ItemOfValue,
  ListRange,
  KeepOrigins,
  Target,
  Aim,
  RefWord,
  RefLocal,
  Bind,
  LoadThrough,
  StoreThrough,
  BeginTrim,
  EndTrim,
  Fork,
  Join,
  ChoiceCount,
  Shuffle,
  Seed,
  /** Jumps to another table. Its number is the operand, and an address in it follows. */
  FarJump,

  // Nothing follows.
  Not,
  Duplicate,
  Drop,
  LineBreak,
  Space,
  Print,
  Return,
  Tag,
  Glue,
  Void,
  /** Prints the player's name in place of the value on the stack. */
  PrintName,
  Done,
  RunOut,
  End,
  // Nor does anything follow these, of features/.
  /** Leaves a tunnel without going back to where it was entered. */
  Leave,
  /** What is printed up to EndDraft goes on the stack. */
  BeginDraft,
  EndDraft,
  /** Only `brick story check` has this one, to learn which passages are entered. */
  Mark,

  // These turn two whole numbers or truths into one.
  Equal,
  NotEqual,
  Less,
  Greater,
  AtMost,
  AtLeast,
  And,
  Or,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Min,
  Max,
  Roll,

  // These are only ever the operand of Mixed. From Negate on they take one value, as Not does.
  Has,
  HasNot,
  Intersect,
  Negate,
  Floor,
  Ceiling,
  Whole,
  ListMin,
  ListMax,
  ListAll,
  ListInvert,
  ListCount,
  ListValue,
  ListRandom,
}

export const SMALL_NUMBER = 96

/**
 * A field is the bits of the memory that hold one small variable or count. Two bytes say which:
 *
 *      15         10 9          5 4          0
 *     |    word     | lowest bit |  width - 1 |
 */
export enum FieldBits {
  WordAt = 10,
  LowestBitAt = 5,
  /** The lowest bit and the width take five bits each. */
  Mask = 31,
}

/** `~(ALL_BUT_BIT_0 << (width - 1))` is `width` ones, even for a width of 32. */
export const ALL_BUT_BIT_0 = -2

/** The bytes that start a table. */
export enum Header {
  /** How many words the memory has. */
  Words,
  Places,
}

/**
 * A place is where a choice leads or a call returns: two bytes of address, and how many temporaries
 * are kept there. Saves name places by number, so they outlast a change of wording.
 */
export const PLACE_BYTES = 3
export const PLACE_KEPT_AT = 2

/** An instruction with an operand, such as each of the jumps that follow Op.Skip. */
export const JUMP_BYTES = 3

/** The words that start the memory. The story's variables and counts follow. */
export enum Word {
  Place,
  Dice,
  Fields,
}

export function twoBytes(bytes: Buffer, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8)
}
