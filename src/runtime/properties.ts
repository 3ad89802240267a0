// Getters, setters and private fields. A getter of `x` is the method "<get>x", and its setter "<set>x".
/* eslint-disable @typescript-eslint/no-explicit-any -- these take any value of any program */
import { keysOf } from "./operators"

export function noGetter(): void {}

export function noSetter(): void {
  throw new TypeError("This property has only a getter")
}

/** Puts a prototype of its own between an object and its class, where no list of keys will show them. */
export function makeRoomForPrivates(object: any): void {
  if (object["#"]) return
  const privates: any = {}
  privates["#"] = Object.setPrototypeOf(privates, object.constructor.prototype)
  Object.setPrototypeOf(object, privates)
}

/** Stores what an object literal's getters give under their keys, for the VM's own functions to find. */
export function readGetters(object: any): unknown {
  if (object == null) return object
  for (const key of Object.keys(object) ?? []) {
    const getter = object["<get>" + key]
    if (getter) object[key] = getter()
  }
  return object
}

export function readAllGetters(value: any): unknown {
  if (typeof value !== "object" || value === null) return value
  const parts = Array.isArray(value) ? value : Object.values(readGetters(value))
  for (const part of parts ?? []) readAllGetters(part)
  return value
}

/** `Object.assign`, for a target that may have setters. */
export function assignThroughSetters(target: any, source: any): unknown {
  for (const key of keysOf(source)) {
    const setter = target["<set>" + key]
    if (setter) setter(source[key])
    else target[key] = source[key]
  }
  return target
}
