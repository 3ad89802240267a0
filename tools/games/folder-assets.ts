import { join } from "node:path"
import { readSprites } from "../assets/sprites"
import { tableModule } from "../build/source-text"
import { listFiles } from "../files"

export function folderAssets(folder: string): { source: string; warnings: string[] } {
  const sheets = listFiles(folder, ".txt").map((file) => join(folder, file))
  return { source: tableModule(readSprites(sheets), ""), warnings: [] }
}
