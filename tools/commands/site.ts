import type { Command } from "commander"
import { loadProject } from "../project"
import { type SiteOptions, writeSite } from "../site/site"

export function register(program: Command): void {
  program
    .command("site")
    .description("write dist/site/: the playable page, and a page that flashes a board")
    .option("--board <id>", "offer only this board")
    .option("--firmware <folder>", "take the DeviceScript firmware from here, and download none")
    .addHelpText("after", "\nExamples:\n  brick site\n  brick site --board pico-5110")
    .action((options: SiteOptions) => writeSite(loadProject(), options))
}
