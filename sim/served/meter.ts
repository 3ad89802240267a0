// Shows an author what the game would cost on the project's board.
import { create, find, setPressed } from "../../lib/browser/dom"
import { warn } from "../../lib/browser/notices"
import { ChipTime, type PanelTime } from "../host/chip-time"
import { type FrameCost, watchFrames } from "../host/frame-costs"
import { warnOfLongSlices } from "../host/slices"
import { liveHeap } from "../vm/meters"
import type { CodeRange } from "../vm/work-meter"
import type { SwitchedOn } from "../web/page-handheld"

/** What the server puts in the page, as the element `board-facts`. */
export interface BoardFacts {
  name: string
  panel: PanelTime
  simulatorCode: CodeRange[]
  codeLeft: number
  dataLeft: number
}

const HEAP_KB = 64
const REFRESH_MS = 500
/** Kept for the tab, so that it lasts through each reload. */
const SPEED_KEY = "pocket-brick chip speed"

const STYLE = `
  #meter { display: flex; flex-wrap: wrap; justify-content: center; align-items: center;
    gap: 0.2rem 1.1rem; padding: 0 0.75rem 0.5rem; font-size: 0.85rem; color: var(--quiet);
    font-variant-numeric: tabular-nums }
  #meter b, #meter output, #meter button { color: var(--text) }
  #meter meter { width: 5rem; margin-left: 0.4rem }
  #meter [name=frame] { display: inline-block; min-width: 7.5em }
  #meter .late { color: #ff7b72 }
  :fullscreen #meter { display: none }`

const kilobytes = (bytes: number): string => (bytes / 1024).toFixed(1)

class MeterBar {
  readonly speed = create("button", "Chip's speed")
  private readonly element = create("div")
  private readonly gauge = Object.assign(create("meter"), { low: 0.8, high: 0.99, optimum: 0 })
  private readonly frame: HTMLOutputElement
  private readonly heap: HTMLOutputElement

  constructor({ name, codeLeft, dataLeft }: BoardFacts) {
    const { element, gauge } = this
    Object.assign(element, { id: "meter", role: "group", ariaLabel: "Costs on the board" })
    element.append(create("style", STYLE), create("b", name))
    this.frame = this.addFigure("frame", "Frame", "in a game")
    gauge.ariaLabel = "Share of the frame's time"
    this.frame.after(gauge)
    this.heap = this.addFigure("heap", "Heap", "")
    const room = `${kilobytes(codeLeft)} KB of code, ${kilobytes(dataLeft)} KB in all`
    this.addFigure(
      "room",
      "Room left",
      dataLeft < 0 ? `none: ${kilobytes(-dataLeft)} KB over` : room,
    )
    element.append(this.speed)
    find("#desk").after(element)
  }

  showFrame({ ms, budgetMs }: FrameCost): void {
    this.frame.value = `${ms.toFixed(1)}${budgetMs ? ` of ${budgetMs.toFixed(1)}` : ""} ms`
    this.frame.classList.toggle("late", ms > (budgetMs ?? Infinity))
    this.gauge.value = budgetMs ? ms / budgetMs : 0
  }

  showHeap(bytes: number): void {
    this.heap.value = `${kilobytes(bytes)} of ${HEAP_KB} KB`
  }

  private addFigure(name: string, label: string, text: string): HTMLOutputElement {
    // An output is read aloud at every change, unless it is told not to be.
    const output = Object.assign(create("output", text), { name, ariaLive: "off" })
    const figure = create("span", `${label} `)
    figure.append(output)
    this.element.append(figure)
    return output
  }
}

/** Until a build has succeeded, the page has no facts and no handheld. */
export function setUpMeter(): void {
  const json = document.querySelector("#board-facts")?.textContent
  if (!json) return
  const facts = JSON.parse(json) as BoardFacts
  const bar = new MeterBar(facts)
  /** By the handheld's number, since a restart replaces it. */
  const running = new Map<number, SwitchedOn & { time: ChipTime }>()
  let holdsBack = sessionStorage.getItem(SPEED_KEY) === "true"
  let slowest: FrameCost | undefined

  setPressed(bar.speed, holdsBack)
  bar.speed.onclick = () => {
    setPressed(bar.speed, (holdsBack = !holdsBack))
    sessionStorage.setItem(SPEED_KEY, String(holdsBack))
    for (const { time } of running.values()) time.holdsBack = holdsBack
  }

  addEventListener("brick:switched-on", (event) => {
    const { live, debug, number } = (event as CustomEvent<SwitchedOn>).detail
    const time = Object.assign(new ChipTime(live, facts.panel, facts.simulatorCode), { holdsBack })
    running.set(number, { live, debug, number, time })
    const keepSlowest = (cost: FrameCost): void => {
      if (cost.ms > (slowest?.ms ?? 0)) slowest = cost
    }
    warnOfLongSlices(live, debug, (text) => warn("slice", text))
    watchFrames(live, time, debug, keepSlowest, (text) => warn("frame", `${facts.name}: ${text}`))
  })

  setInterval(() => {
    const first = running.get(1)?.live
    if (first?.hasStarted) bar.showHeap(liveHeap(first.vm))
    if (slowest) bar.showFrame(slowest)
    slowest = undefined
  }, REFRESH_MS)
}
