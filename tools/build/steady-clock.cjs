// Loaded into `devs devtools`, the server behind Microsoft's extension. That server compiles on the
// thread that serves its bus, and takes a VM that it has not heard for three seconds to be unplugged.
// So its clock is made to leave out the time in which that thread was busy.
if (process.argv.includes("devtools")) {
  const MAX_STEP_MS = 100
  const realNow = performance.now.bind(performance)
  let lastRead = realNow()
  let now = lastRead
  performance.now = () => {
    const real = realNow()
    now += Math.min(real - lastRead, MAX_STEP_MS)
    lastRead = real
    return now
  }
  setInterval(performance.now, MAX_STEP_MS / 4).unref()
}
