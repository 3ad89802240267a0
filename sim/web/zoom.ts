import { find } from "./dom"

// The tools can be zoomed, and the handheld cannot: a slip of the thumb must not move its buttons.

const viewport = find<HTMLMetaElement>('meta[name="viewport"]')
const USUAL = viewport.content
/** Time for the browser to apply a limit before it is lifted again. */
const APPLY_MS = 300

/** No call sets the zoom, but a browser obeys a new limit to it. */
export function resetZoom(): void {
  viewport.content = `${USUAL}, maximum-scale=1`
  setTimeout(() => (viewport.content = USUAL), APPLY_MS)
}

/** Where a browser ignores that limit, a zoomed page can be pinched back anywhere. */
export function watchZoom(): void {
  const showZoom = (): void => {
    document.body.classList.toggle("zoomed", (visualViewport?.scale ?? 1) > 1.01)
  }
  visualViewport?.addEventListener("resize", showZoom)
  showZoom()
  // A reload brings the last zoom back.
  history.scrollRestoration = "manual"
  resetZoom()
}
