import type { VmDebugger } from "./vm-debugger"

export interface Call {
  id: number
  method: keyof VmDebugger
  args: unknown[]
}

export interface Answer {
  id: number
  result?: unknown
  error?: string
}

/** Does what the debug adapter has asked of the VM. */
export function answer(vm: VmDebugger, { id, method, args }: Call): Answer {
  try {
    return { id, result: (vm[method] as (...args: unknown[]) => unknown)(...args) }
  } catch (error) {
    return { id, error: String(error) }
  }
}
