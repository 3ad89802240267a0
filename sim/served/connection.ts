// For the scripts that a server adds to the page. They stand apart from the page's own script and
// style, because they must work when those do not compile.
import { create, find } from "../../lib/browser/dom"

/** Which of the server's pages this is. */
export const LOADED_PAGE = Number(find("script[data-page]").dataset.page)

/** A browser allows a host only six plain connections, but any number of these. */
export function connectToServer(): WebSocket {
  return new WebSocket(new URL(`socket?page=${LOADED_PAGE}`, location.href.replace("http", "ws")))
}

const banner = create("pre")
banner.setAttribute("role", "alert")
banner.style.cssText = `position: fixed; inset: auto 0 0; z-index: 9; max-height: 60vh; margin: 0;
  padding: 1rem; overflow: auto; border-top: 4px solid #ff7b72; color: #ffe3e0; background: #2a1113;
  font: 14px/1.5 ui-monospace, monospace; white-space: pre-wrap`

export function showBanner(text: string | undefined): void {
  banner.textContent = text ?? ""
  if (text === undefined) banner.remove()
  else document.body.append(banner)
}
