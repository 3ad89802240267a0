import { find } from "../lib/browser/dom"
import { offerBoards } from "./boards"
import { Connection } from "./connection"
import { offerCopies } from "./copies"
import { offerInstall } from "./install"
import type { SiteData } from "./site-data"

const { boards, gameIds } = JSON.parse(find("#site").textContent ?? "") as SiteData
const chosen = offerBoards(boards)

if ("serial" in navigator) {
  document.body.classList.add("has-serial")
  const connection = new Connection(boards, chosen)
  offerInstall(chosen, connection)
  offerCopies(connection, gameIds)
}
