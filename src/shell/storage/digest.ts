interface BufferNatives {
  digest(key: undefined, algorithm: "sha256", parts: (string | Buffer)[]): Buffer
}

/** The first four bytes of the SHA-256 of two parts. The VM has it built in, so it costs no ops. */
export function digest(first: string, second: string | Buffer): number {
  const hash = (Buffer as unknown as BufferNatives).digest(undefined, "sha256", [first, second])
  return hash.getAt(0, "i32")
}
