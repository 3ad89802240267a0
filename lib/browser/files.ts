import { quote, UserError } from "../errors"
import { create, find } from "./dom"
import { attempt } from "./notices"

/** Far more than any file of saves or replay, and little enough to read without a stall. */
const MAX_FILE_BYTES = 8 * 1024 * 1024
const DOWNLOAD_MS = 60_000

export const JSON_TYPE = "application/json"

export function download(name: string, content: BlobPart, type: string): void {
  const link = create("a")
  link.href = URL.createObjectURL(new Blob([content], { type }))
  link.download = name
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS)
}

/** Has a button ask for a file. `use` gets its text, and its name in quotes. */
export function offerUpload(
  button: string,
  input: string,
  use: (text: string, name: string) => void | Promise<void>,
): void {
  const chooser = find<HTMLInputElement>(input)
  find(button).onclick = () => chooser.click()
  chooser.onchange = () =>
    attempt(async () => {
      const [file] = chooser.files ?? []
      // Or choosing the same file again would count as no change.
      chooser.value = ""
      if (!file) return
      const name = quote(file.name)
      if (file.size > MAX_FILE_BYTES) {
        throw new UserError(`${name} is too large to be Pocket Brick's. Choose another file.`)
      }
      const text = await file.text().catch(() => {
        throw new UserError(`${name} cannot be read. Choose another file.`)
      })
      await use(text, name)
    })
}
