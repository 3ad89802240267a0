/** A name such as `brick-catch-20250131-184502.replay.json`, by the local time. */
export function datedName(subject: string, ending: string, date = new Date()): string {
  const local = new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString()
  const stamp = local.slice(0, 19).replace(/[-:]/g, "").replace("T", "-")
  return `brick-${subject.replace(/[^\w-]/g, "_")}-${stamp}.${ending}`
}
