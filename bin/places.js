// Where the command's bundle is, and the record of what it was made from.
export const FOLDER = new URL("../dist/cli/", import.meta.url)
export const RECORD = new URL("bundle.json", FOLDER)
