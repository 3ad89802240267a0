/** The functions of the VM that a host calls. */
export interface VmExports {
  memory: WebAssembly.Memory
  emscripten_stack_init(): void
  __wasm_call_ctors(): void
  malloc(size: number): number
  jd_em_set_device_id_string(text: number): void
  jd_em_init(): void
  jd_em_devs_deploy(image: number, size: number): number
  jd_em_devs_verify(image: number, size: number): number
  jd_em_frame_received(frame: number): void
  /** Runs all that is due, and returns how many microseconds it can now sleep. */
  jd_em_process(): number
}
