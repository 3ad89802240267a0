import { type CodePage, packFont } from "../assets/fonts"
import { hexLiteral } from "../build/source-text"
import type { CompiledStory } from "./compile"

/** The expression that makes a story on the device, with just the features that it needs. */
export function storySource(
  { table, codeTables, mediaTables, dictionary, features, ink }: CompiledStory,
  page: CodePage = ink.alphabet.page,
): string {
  const source = features.reduce(
    (story, { name, args }) => {
      const data = args.map((arg) => (Array.isArray(arg) ? JSON.stringify(arg) : hexLiteral(arg)))
      return `${name}(${[story, ...data].join(", ")})`
    },
    `onDevice(${[table, dictionary.bytes, packFont("text", page)].map(hexLiteral).join(", ")})`,
  )
  return Object.entries({ withCodeTables: codeTables, withMediaTables: mediaTables })
    .filter(([, tables]) => tables.length)
    .reduce(
      (story, [name, tables]) => `${name}(${story}, [${tables.map(hexLiteral).join()}])`,
      source,
    )
}

/** What those expressions import. `folder` is the path to src/games/story. */
export function storyImports(stories: CompiledStory[], folder: string): string {
  const lines = stories
    .flatMap(({ features }) => features)
    .map(({ name, module }) => `import { ${name} } from "${folder}/features/${module}"\n`)
  if (stories.some(({ codeTables }) => codeTables.length)) {
    lines.push(`import { withCodeTables, withMediaTables } from "${folder}/features/long-rules"\n`)
  }
  return `import { onDevice } from "${folder}/device"\n${[...new Set(lines)].join("")}`
}
