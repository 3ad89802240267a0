// The relay beside Mosquitto, on loopback and by the wall clock. Each broker is a process of its
// own, and this one plays all the pages.
import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import { join } from "node:path"
import { UserError } from "../../../lib/errors"
import { PACKAGE_ROOT } from "../../paths"
import { type BrokerProcess, findMosquitto, startMosquitto } from "../../relay/mosquitto"
import { RELAY_PAIRS, RELAY_TIMES_MOSQUITTO } from "../budgets"
import { median, percentile, type Row, rowsFor } from "../row"
import { Load, type Traffic } from "./load"

export interface RelayPlan {
  pairs: number[]
  /** The brokers take turns, so that whatever else the computer does falls on both. */
  turns: number
  turnSeconds: number
  warmUpSeconds: number
}

const PLAN: RelayPlan = { pairs: [1, RELAY_PAIRS, 500], turns: 3, turnSeconds: 5, warmUpSeconds: 3 }

interface Result extends Traffic {
  megabytes: number
}

export async function relayRows(plan = PLAN): Promise<Row[]> {
  const mosquitto = findMosquitto()
  if (!mosquitto) throw new UserError("there is no Mosquitto to compare with. Install it.")
  const rows: Row[] = []
  for (const pairs of plan.pairs) {
    const brokers: BrokerProcess[] = []
    try {
      brokers.push(await startRelay())
      brokers.push(await startMosquitto(mosquitto))
      const [ours, theirs] = await measure(brokers, pairs, plan)
      rows.push(...rowsOf(pairs, ours, theirs, plan.turns * plan.turnSeconds))
    } finally {
      for (const broker of brokers) await broker.close()
    }
  }
  return rows
}

async function measure(
  brokers: BrokerProcess[],
  pairs: number,
  plan: RelayPlan,
): Promise<Result[]> {
  const runs = brokers.map((broker) => ({ broker, load: new Load(), turns: [] as Traffic[] }))
  try {
    for (const { broker, load } of runs) {
      await load.connect(broker.url, pairs)
      await load.play(plan.warmUpSeconds)
    }
    for (let turn = 0; turn < plan.turns; turn++) {
      for (const { load, turns } of runs) turns.push(await load.play(plan.turnSeconds))
    }
    return runs.map(({ broker, turns }) => ({
      sent: turns.reduce((sum, { sent }) => sum + sent, 0),
      delays: turns.flatMap(({ delays }) => delays),
      megabytes: Number(execFileSync("ps", ["-o", "rss=", "-p", `${broker.pid}`])) / 1024,
    }))
  } finally {
    for (const { load } of runs) load.close()
  }
}

function rowsOf(pairs: number, ours: Result, theirs: Result, seconds: number): Row[] {
  const name = pairs === 1 ? "1 pair" : `${pairs} pairs`
  const hasBudgets = pairs === RELAY_PAIRS
  const both = (
    what: string,
    of: (result: Result) => number,
    unit: string,
    most?: number,
  ): Row[] => [
    rowsFor("relay")(`${name}: ${what}`, of(ours), unit, hasBudgets ? most : undefined),
    rowsFor("Mosquitto")(`${name}: ${what}`, of(theirs), unit),
  ]
  const slowest = ({ delays }: Result): number => percentile(delays, 0.99)
  return [
    ...both("messages sent", ({ sent }) => Math.round(sent / seconds), "a second"),
    ...both("messages lost", ({ sent, delays }) => sent - delays.length, "in all", 0),
    ...both("median delay", ({ delays }) => median(delays), "ms"),
    ...both("99th percentile", slowest, "ms"),
    rowsFor("relay")(
      `${name}: 99th percentile, against Mosquitto's`,
      (100 * slowest(ours)) / slowest(theirs),
      "%",
      hasBudgets ? 100 * RELAY_TIMES_MOSQUITTO : undefined,
    ),
    ...both("memory", ({ megabytes }) => megabytes, "MB"),
  ]
}

async function startRelay(): Promise<BrokerProcess> {
  const command = [join(PACKAGE_ROOT, "bin/brick.js"), "relay", "--port", "0"]
  const child = spawn(process.execPath, command, { stdio: ["ignore", "pipe", "inherit"] })
  const exited = once(child, "exit")
  const [greeting] = (await Promise.race([once(child.stdout, "data"), exited])) as unknown[]
  const [url] = /ws:\S+/.exec(String(greeting)) ?? []
  if (!url) throw new Error("the relay did not start")
  return { url, pid: child.pid, close: async () => void (child.kill(), await exited) }
}
