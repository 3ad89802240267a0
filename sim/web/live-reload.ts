// Added to the page by `brick play` alone. It stands apart from the page's own script and style,
// because it must work when they do not compile.
import { create, find } from "./dom"

export interface BuildStatus {
  /** Changes whenever there is a new page. */
  page: number
  error?: string
}

const loaded = Number(find("script[data-page]").dataset.page)
const report = create("pre")
report.setAttribute("role", "alert")
report.style.cssText = `position: fixed; inset: auto 0 0; z-index: 9; max-height: 60vh; margin: 0;
  padding: 1rem; overflow: auto; border-top: 4px solid #ff7b72; color: #ffe3e0; background: #2a1113;
  font: 14px/1.5 ui-monospace, monospace; white-space: pre-wrap`

new EventSource("/builds").onmessage = ({ data }: MessageEvent<string>) => {
  const { page, error } = JSON.parse(data) as BuildStatus
  if (page !== loaded) location.reload()
  report.textContent = `The build failed. Mend this and save.\n\n${error}`
  if (error === undefined) report.remove()
  else document.body.append(report)
}
