import { encode } from "uqr"
import { find } from "../../../lib/browser/dom"
import { type Link, toFragment } from "../../friend/links"
import { showDialog } from "../dialogs"
import type { Simulator } from "../simulator"
import { isLoopback } from "./wording"

/** The blank margin that a QR code needs, in its own squares. */
const QUIET_ZONE = 4

const dialog = find<HTMLDialogElement>("#link-dialog")
let shown: Link | undefined

/** Shows a link to copy, share or scan. */
export function showLink(simulator: Simulator, link: Link, title: string, advice: string): void {
  const address = addressForOthers()
  const url = address.href.split("#")[0] + toFragment(link)
  const field = find<HTMLInputElement>("input", dialog)
  const copy = find("#copy-link")
  const share = find("#share-link")
  shown = link
  showTrouble(link, "")
  find("h2", dialog).textContent = title
  find("#link-advice").textContent = advice
  find("#link-is-local").hidden = address.protocol !== "file:" && !isLoopback(address.hostname)
  drawCode(find("canvas", dialog), url)
  field.value = url
  field.onfocus = () => field.select()
  copy.textContent = "Copy"
  copy.onclick = () => {
    field.select()
    // A page that came over plain HTTP has no `navigator.clipboard`.
    if (document.execCommand("copy")) copy.textContent = "Copied"
  }
  share.hidden = !("share" in navigator)
  // It fails if the player closes the browser's sheet.
  share.onclick = () => navigator.share({ title: document.title, url }).catch(() => {})
  void showDialog(simulator, dialog)
}

/** The dialog hides the bar, and nobody should send a link that cannot work. */
export function showTrouble(link: Link, text: string): void {
  if (link === shown) find("#link-trouble").textContent = text
}

export function closeLinkDialog(link: Link): void {
  if (link === shown) dialog.close()
}

/** `brick play --share` opens this computer's own page on loopback, which is of no use to a friend. */
function addressForOthers(): URL {
  const { sharedAt = location.href } = document.documentElement.dataset
  return new URL(isLoopback(location.hostname) ? sharedAt : location.href)
}

function drawCode(canvas: HTMLCanvasElement, text: string): void {
  const { data, size } = encode(text, { border: QUIET_ZONE })
  canvas.width = canvas.height = size
  const context = canvas.getContext("2d")
  data.forEach((row, y) => row.forEach((isDark, x) => isDark && context?.fillRect(x, y, 1, 1)))
}
