// What tools/story compiles ink to. A table is a header, its places, code, then pictures and tunes.

/** The instructions of a stack machine. A byte from SMALL_NUMBER up pushes how far above that it is. */
export enum Op {
  // A run of packed text follows: its length, then its bytes.
  Words,
  WordsAndSpace,
  Line,

  // A field of the memory follows, in two bytes: its word << 10 | its lowest bit << 5 | its width - 1.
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

/** The words that start the memory. The story's variables and counts follow. */
export enum Word {
  Place,
  Dice,
  Fields,
}

export function twoBytes(bytes: Buffer, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8)
}
