import cluster, { type Worker } from "node:cluster"
import { availableParallelism } from "node:os"
import { UserError } from "../../lib/errors"
import type { Row } from "./row"

/** One measurement that depends on no other. */
export type Job = () => Promise<Row[]>

type Answer = { rows: Row[] } | { error: Error; isUsers: boolean }

/** Each worker has a compiler of its own, which takes half a gigabyte. */
const MOST_WORKERS = 8

/**
 * Runs jobs on every core, and returns their rows in order. A worker is this same command started
 * again, so it has the same list of jobs, and is told only their numbers. In it this never returns.
 */
export async function runJobs(jobs: Job[], onStart: (index: number) => void): Promise<Row[]> {
  if (cluster.isWorker) return await serve(jobs)
  const results: Row[][] = []
  let started = 0
  const takeJobs = async (run: (index: number) => Promise<Row[]>): Promise<void> => {
    while (started < jobs.length) {
      const index = started++
      onStart(index)
      results[index] = await run(index)
    }
  }

  const count = Math.min(availableParallelism(), jobs.length, MOST_WORKERS)
  if (count < 2) await takeJobs((index) => jobs[index]())
  else {
    // JSON would turn a figure that could not be measured, NaN, into null.
    cluster.setupPrimary({ serialization: "advanced" })
    const workers = Array.from({ length: count }, () => cluster.fork())
    try {
      await Promise.all(
        workers.map(async (worker) => {
          await answerOf(worker)
          await takeJobs((index) => (worker.send(index), answerOf(worker)))
        }),
      )
    } finally {
      for (const worker of workers) worker.process.kill()
    }
  }
  return results.flat()
}

function answerOf(worker: Worker): Promise<Row[]> {
  return new Promise((resolve, reject) => {
    const onExit = (): void => reject(new Error("a process of the benchmark stopped"))
    worker.once("exit", onExit).once("message", (answer: Answer) => {
      worker.off("exit", onExit)
      if ("rows" in answer) resolve(answer.rows)
      else reject(answer.isUsers ? new UserError(answer.error.message) : answer.error)
    })
  })
}

function serve(jobs: Job[]): Promise<never> {
  const answer = (message: Answer): unknown => process.send?.(message)
  process.on("message", (index: number) => {
    jobs[index]().then(
      (rows) => answer({ rows }),
      (error: Error) => answer({ error, isUsers: error instanceof UserError }),
    )
  })
  // An empty answer says that the worker is listening.
  answer({ rows: [] })
  return new Promise(() => {})
}
