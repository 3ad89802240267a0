// inkjs's modules import each other in circles, and load only if the compiler comes first.
export { Compiler, CompilerOptions } from "inkjs/compiler/Compiler"
export { ChoicePoint } from "inkjs/engine/ChoicePoint"
export { Container } from "inkjs/engine/Container"
export { ControlCommand } from "inkjs/engine/ControlCommand"
export { Divert } from "inkjs/engine/Divert"
export { Glue } from "inkjs/engine/Glue"
export { InkListItem } from "inkjs/engine/InkList"
export { NativeFunctionCall } from "inkjs/engine/NativeFunctionCall"
export type { InkObject } from "inkjs/engine/Object"
export { PushPopType } from "inkjs/engine/PushPop"
export type { Story } from "inkjs/engine/Story"
export {
  BoolValue,
  DivertTargetValue,
  FloatValue,
  IntValue,
  ListValue,
  StringValue,
  VariablePointerValue,
} from "inkjs/engine/Value"
export { VariableAssignment } from "inkjs/engine/VariableAssignment"
export { VariableReference } from "inkjs/engine/VariableReference"
export { Void } from "inkjs/engine/Void"
