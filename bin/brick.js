#!/usr/bin/env node
import { loadCommand } from "./load.js"

const { main, summaries } = await loadCommand()
await main(summaries)
