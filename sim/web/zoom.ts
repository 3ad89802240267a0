import { find } from "../../lib/browser/dom"

// The tools can be zoomed, and the handheld cannot: a slip of the thumb must not move its buttons.

const viewport = find<HTMLMetaElement>('meta[name="viewport"]')
const USUAL = viewport.content
/** A limit stays at least this long, since a reload brings its zoom back a moment late. */
const LIMIT_MS = 300

function isZoomed(): boolean {
  return (visualViewport?.scale ?? 1) > 1.01
}

/** No call sets the zoom, but a browser obeys a new limit to it. */
export function resetZoom(): void {
  viewport.content = `${USUAL}, maximum-scale=1`
  setTimeout(function liftLimit() {
    if (isZoomed()) requestAnimationFrame(liftLimit)
    else viewport.content = USUAL
  }, LIMIT_MS)
}

/** Where a browser ignores that limit, a zoomed page can be pinched back anywhere. */
export function watchZoom(): void {
  const showZoom = (): void => {
    document.body.classList.toggle("zoomed", isZoomed())
  }
  visualViewport?.addEventListener("resize", showZoom)
  showZoom()
  history.scrollRestoration = "manual"
  resetZoom()
}
