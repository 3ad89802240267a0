#!/usr/bin/env node
import { loadCommand, readyHelp } from "./load.js"

const help = readyHelp(process.argv.slice(2))
if (help) console.log(help)
else {
  const { main, summaries } = await loadCommand()
  await main(summaries)
}
