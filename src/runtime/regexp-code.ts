// The code that the build makes of a regular expression: 16-bit words, in which a place is a byte offset.

export enum Step {
  /** A count of ranges, and the first and last letter of each, in rising order. */
  Letter,
  /** A place to try if what follows fails; or to try first, and then what follows. */
  OrElse,
  OrFirst,
  /** A place. */
  Jump,
  /** A slot. Group n starts at the position in slot 2n, and ends at that in the next. */
  Mark,
  Unmark,
  /** A slot. It fails if the position is still the one marked there. */
  HasMoved,
  /** A group whose text must come again. */
  Again,
  /** An Edge. */
  AtEdge,
  /** The place after a part that must match here, or must not. That part ends with Done. */
  Ahead,
  NotAhead,
  Behind,
  NotBehind,
  Done,
}

export enum Edge {
  TextStart,
  TextEnd,
  LineStart,
  LineEnd,
  Word,
  NotWord,
}
