#!/usr/bin/env node
import { currentBundle } from "./bundle.js"

const { entry, summaries } = await currentBundle()
const { main } = await import(entry)
await main(summaries)
