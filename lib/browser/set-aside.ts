import { datedName } from "../file-names"
import { create } from "./dom"
import { download, JSON_TYPE } from "./files"
import { warn } from "./notices"
import { readStored, writeStored } from "./storage"

// Copies of saves that the page cannot use, and must not lose.

/** Keeps what is about to be overwritten, beside any earlier such copy, and tells the player `why`. */
export function keepUnreadable(name: string, text: string, why: string): void {
  let copy = `${name}.unreadable`
  for (let number = 2; (readStored(copy) ?? text) !== text; number++) {
    copy = `${name}.unreadable-${number}`
  }
  const where = writeStored(copy, text)
    ? `A copy is kept in the browser's local storage, as "${copy}".`
    : "The browser has no room for a copy: download them to keep them."
  addDownloadButton(warn(name, `${why}, so they are not used. ${where}`), copy)
}

/** `copy` is a name in the browser's storage. */
export function addDownloadButton(notice: HTMLElement, copy: string): void {
  const button = notice.appendChild(create("button", "Download them"))
  button.onclick = () => download(datedName("saves", "json"), readStored(copy) ?? "", JSON_TYPE)
}
