// The device keeps integers in fixed places, and has no call stack. These checks refuse the stories
// in which that would show.
import { quote, UserError } from "../../sim/errors"
import { Op } from "../../src/games/story/rules"
import type { Frame, Instruction, Listing } from "./instructions"
import { Kind, kindsOf, liveCells, reachable, successors } from "./instructions"
import { PLAYER } from "./lower"
import { unsupported } from "./unsupported"

export function verify(listing: Listing): void {
  listing.instructions.forEach(checkKinds)
  listing.instructions.forEach(checkFunction)
  checkRecursion(listing)
  checkTemporariesAreSet(listing)
  checkNothingChangesUnderChoices(listing)
}

function checkKinds(instruction: Instruction): void {
  const { place } = instruction
  if (instruction.is === "print") {
    const kinds = kindsOf(instruction.value)
    if (kinds & (kinds - 1)) {
      throw unsupported(place, "printing a value that is a number at times and at others is not")
    }
  }
  const isOperator = instruction.is === "plain"
  const operands = "condition" in instruction ? [instruction.condition] : []
  for (const kinds of (isOperator ? (instruction.operands ?? []) : operands).map(kindsOf)) {
    if (kinds & Kind.Name) throw unsupported(place, `doing more with "${PLAYER}" than printing it`)
    if (kinds & Kind.Nothing) throw unsupported(place, "using a function that may return nothing")
    if (kinds & Kind.Truth && isOperator && instruction.op === Op.Roll) {
      throw unsupported(place, "RANDOM of true or false")
    }
  }
}

function checkFunction(instruction: Instruction): void {
  if (instruction.frame.kind !== "function") return
  const prints =
    instruction.is === "words" ||
    (instruction.is === "print" && kindsOf(instruction.value) !== Kind.Nothing) ||
    (instruction.is === "plain" && (instruction.op === Op.Glue || instruction.op === Op.Tag))
  if (prints) throw unsupported(instruction.place, "a function that prints")
}

function checkRecursion({ instructions }: Listing): void {
  const calls = instructions.filter((instruction) => instruction.is === "call")
  const callees = (caller: Frame): Frame[] =>
    calls.filter(({ frame }) => frame === caller).map(({ callee }) => callee)
  for (const { callee, frame, place } of calls) {
    if (frame.kind !== "story" && reachable([callee], callees).has(frame)) {
      const name = quote(callee.returnAddress.name)
      throw unsupported(
        place,
        `recursion (the ${callee.kind} ${name} is entered before it returns)`,
      )
    }
  }
}

function checkTemporariesAreSet(listing: Listing): void {
  const live = liveCells(listing)
  listing.cells.forEach((cell, index) => {
    const { frame } = cell
    const bit = 1n << BigInt(index)
    if (!frame || cell === frame.returnAddress || !(live[frame.entry.at] & bit)) return
    const unset = reachable([frame.entry.at], (at) =>
      successors(listing, at).filter((next) => live[next] & bit),
    )
    const reader = [...unset]
      .map((at) => listing.instructions[at])
      .find((instruction) => instruction.is === "load" && instruction.cell === cell)
    throw new UserError(
      `${reader?.place}: the temp ${quote(cell.name)} may be read before it is set. Make it a VAR.`,
    )
  })
}

/** Ink gives each choice its own copy of the temporaries and tunnels as they were when it was offered. */
function checkNothingChangesUnderChoices(listing: Listing): void {
  const { instructions } = listing
  const isChoice = (at: number): boolean => ["offer", "fallback"].includes(instructions[at].is)
  const later = reachable([...instructions.keys()].filter(isChoice), (at) =>
    isChoice(at) ? [at + 1] : successors(listing, at),
  )
  for (const instruction of [...later].map((at) => instructions[at])) {
    if (instruction.frame.kind === "function") continue
    const changes =
      instruction.is === "return" ||
      (instruction.is === "store" && instruction.cell.frame) ||
      (instruction.is === "call" && instruction.callee.kind === "tunnel")
    if (changes) {
      throw unsupported(instruction.place, "a temp or tunnel that follows a choice not yet made")
    }
  }
}
