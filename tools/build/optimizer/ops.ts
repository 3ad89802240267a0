// The VM's instruction set. Code is postfix: operands come first, and a statement empties the stack.

export enum Op {
  /** Not the VM's: a statement that a pass has taken out, until `tidy` drops it. */
  Removed = 0,
  BuiltinObject = 1,
  /** Each further argument adds one to this, up to `Call8`. */
  Call0 = 2,
  Call8 = 10,
  Delete = 11,
  Return = 12,
  Jump = 13,
  JumpIfFalse = 14,
  Bind = 15,
  ObjectField = 16,
  StoreLocal = 17,
  StoreGlobal = 18,
  StoreBuffer = 19,
  Infinity = 20,
  LoadLocal = 21,
  LoadGlobal = 22,
  Plus = 23,
  Index = 24,
  StoreIndex = 25,
  BuiltinField = 26,
  AsciiField = 27,
  Utf8Field = 28,
  MathField = 29,
  DsField = 30,
  NewObject = 31,
  NewArray = 32,
  NewBuffer = 33,
  SpecPrototype = 34,
  Buffer = 35,
  BuiltinString = 36,
  AsciiString = 37,
  Utf8String = 38,
  Function = 39,
  Integer = 40,
  Float = 41,
  LoadBuffer = 43,
  LoadResult = 44,
  TypeNumber = 45,
  Undefined = 46,
  IsUndefined = 47,
  True = 48,
  False = 49,
  ToBoolean = 50,
  NaN = 51,
  Abs = 52,
  BitNot = 53,
  IsNaN = 54,
  Negate = 55,
  Not = 56,
  ToInteger = 57,
  Add = 58,
  Subtract = 59,
  Multiply = 60,
  Divide = 61,
  BitAnd = 62,
  BitOr = 63,
  BitXor = 64,
  ShiftLeft = 65,
  ShiftRight = 66,
  ShiftRightUnsigned = 67,
  Equal = 68,
  LessOrEqual = 69,
  Less = 70,
  NotEqual = 71,
  IsNullish = 72,
  StoreClosure = 73,
  LoadClosure = 74,
  Closure = 75,
  TypeName = 76,
  JumpIfResultNullish = 78,
  CallWithArray = 79,
  Try = 80,
  EndTry = 81,
  Catch = 82,
  Finally = 83,
  Throw = 84,
  Rethrow = 85,
  JumpOutOfTry = 86,
  Debugger = 87,
  Constructor = 88,
  InstanceOf = 89,
  Null = 90,
  LooselyEqual = 91,
  LooselyNotEqual = 92,
  StoreResult = 93,
  Spec = 94,
}

/** Some of the strings that are built into the VM. */
export enum Builtin {
  Abs = 13,
  Alloc = 14,
  Prototype = 52,
  OnPacket = 97,
  Inline = 109,
  GetPrototypeOf = 122,
  Constructor = 123,
  Proto = 124,
  Millis = 148,
  From = 149,
  Spec = 156,
  Lookup = 159,
  AllocRole = 169,
  ByCode = 225,
}

/** Some of its objects. */
export enum BuiltinObject {
  Math = 0,
  DeviceScript = 21,
}

/** What follows an opcode in the code, and what it takes from the stack. */
export interface Shape {
  isStatement: boolean
  hasNumber: boolean
  operands: number
}

export const SHAPES: Shape[] = []

function define(
  kind: "statement" | "value",
  number: "number" | "",
  operands: number,
  ops: Op[],
): void {
  for (const op of ops)
    SHAPES[op] = { isStatement: kind === "statement", hasNumber: !!number, operands }
}

const from = (first: Op, last: Op): Op[] =>
  Array.from({ length: last - first + 1 }, (_, i) => first + i)

define("statement", "", 0, [Op.Removed, Op.NewObject, Op.Catch, Op.Finally, Op.Debugger])
define("statement", "", 1, [
  Op.Return,
  Op.NewArray,
  Op.NewBuffer,
  Op.Throw,
  Op.Rethrow,
  Op.StoreResult,
])
define("statement", "", 2, [Op.Delete, Op.CallWithArray])
define("statement", "", 3, [Op.StoreIndex])
define("statement", "", 4, [Op.StoreBuffer])
from(Op.Call0, Op.Call8).forEach((op, args) => define("statement", "", 1 + args, [op]))
define("statement", "number", 0, [Op.Jump, Op.JumpIfResultNullish, Op.Try, Op.EndTry])
define("statement", "number", 1, [Op.JumpIfFalse, Op.StoreLocal, Op.StoreGlobal, Op.JumpOutOfTry])
define("statement", "number", 2, [Op.StoreClosure])
define("value", "", 0, [
  Op.Undefined,
  Op.Null,
  Op.True,
  Op.False,
  Op.NaN,
  Op.Infinity,
  Op.LoadResult,
])
define("value", "", 1, [
  Op.Plus,
  Op.TypeNumber,
  Op.TypeName,
  Op.IsUndefined,
  Op.IsNullish,
  Op.ToBoolean,
])
define("value", "", 1, [Op.Constructor, ...from(Op.Abs, Op.ToInteger)])
define("value", "", 2, [Op.Bind, Op.Index, Op.InstanceOf, Op.LooselyEqual, Op.LooselyNotEqual])
define("value", "", 2, from(Op.Add, Op.NotEqual))
define("value", "", 3, [Op.LoadBuffer])
define("value", "number", 0, [Op.BuiltinObject, Op.ObjectField, Op.MathField, Op.DsField, Op.Spec])
define("value", "number", 0, [
  Op.LoadLocal,
  Op.LoadGlobal,
  Op.Closure,
  ...from(Op.SpecPrototype, Op.Float),
])
define("value", "number", 1, [Op.BuiltinField, Op.AsciiField, Op.Utf8Field, Op.LoadClosure])

/** The statements whose number is the distance to another. */
export const JUMPS = new Set([
  Op.Jump,
  Op.JumpIfFalse,
  Op.JumpIfResultNullish,
  Op.Try,
  Op.EndTry,
  Op.JumpOutOfTry,
])

/** The most values that the VM's stack holds. */
export const STACK_DEPTH = 16

/** An opcode from 0x80 up is itself an integer: this one is 0, and the range is -16 to 111. */
export const SMALL_INTEGERS = { opcodeOfZero: 0x90, min: -16, max: 111 }

/**
 * A number below this is one byte. Any other is a byte that describes it, then its size, high byte first:
 *
 *     1 1 1 1 1 | negative | bytes that follow - 1 (two bits)
 */
export const LONG_NUMBER = 0xf8
export const NEGATIVE = 4
