import { create, find } from "../lib/browser/dom"
import type { SiteBoard } from "./site-data"

/** Returns a function that gives the chosen board. The choice is kept in the page's address. */
export function offerBoards(boards: SiteBoard[]): () => SiteBoard {
  const addressOf = ({ id }: SiteBoard): string => `#${encodeURIComponent(id)}`
  const chosen = (): SiteBoard =>
    boards.find((board) => addressOf(board) === location.hash) ?? boards[0]
  const radios = boards.map((board) => {
    const radio = Object.assign(create("input"), { type: "radio", name: "board", value: board.id })
    radio.onchange = () => {
      history.replaceState(null, "", addressOf(board))
      show(board)
    }
    const label = create("label")
    label.append(radio, create("b", board.title), create("small", summaryOf(board)))
    find("#boards").append(label)
    return radio
  })
  const follow = (): void => {
    radios[boards.indexOf(chosen())].checked = true
    show(chosen())
  }
  addEventListener("hashchange", follow)
  follow()
  return chosen
}

function summaryOf({ chip, isReadyMade, images }: SiteBoard): string {
  const facts = [chip, isReadyMade ? "no wiring" : "you wire it"]
  return (images ? facts : [...facts, "cannot be flashed here"]).join(" · ")
}

function show(board: SiteBoard): void {
  const list = (selector: string, texts: string[]): void =>
    find(selector).replaceChildren(...texts.map((text) => create("li", text)))
  list("#parts", board.parts)
  list("#notes", board.notes)
  find("#flash-for").textContent = `For: ${board.title}`
  for (const tip of document.querySelectorAll<HTMLElement>(".when-wiring")) {
    tip.hidden = board.isReadyMade
  }
  find("#wiring-title").textContent = board.isReadyMade ? "Nothing to wire" : "Wire it"
  Object.assign(find("#picture"), {
    src: board.picture,
    alt: `The wiring of ${board.title}. The table lists the same connections.`,
  })
  find<HTMLAnchorElement>("#picture-link").href = board.picture
  find("#wires").replaceChildren(...board.wires.map(rowOf))
  showImages(board)
}

function rowOf({ pin, wiredTo, colour }: SiteBoard["wires"][number]): HTMLElement {
  const [row, head, swatch] = [create("tr"), create("th", pin), create("i")]
  swatch.style.background = colour
  head.scope = "row"
  head.prepend(swatch)
  row.append(head, create("td", wiredTo))
  return row
}

function showImages({ id, chip, bootsel, images }: SiteBoard): void {
  find("#no-image").hidden = !!images
  find("#no-image code").textContent = `brick flash --board ${id}`
  find("#by-drive").hidden = !images || !bootsel
  find("#by-serial").hidden = !images || !!bootsel
  find("#bootsel").textContent = bootsel ?? ""
  for (const note of document.querySelectorAll<HTMLElement>("[data-chip]")) {
    note.hidden = note.dataset.chip !== chip
  }
  for (const choice of ["first", "update"] as const) {
    const parts = images?.[choice] ?? []
    const link = find<HTMLAnchorElement>(`#download-${choice}`)
    if (bootsel && images) link.href = parts[0].path
    else link.removeAttribute("href")
    const files = parts.map(({ path, offset }) => ({
      link: Object.assign(create("a", decodeURIComponent(path.replace(/.*\//, ""))), {
        href: path,
      }),
      address: `0x${offset.toString(16)}`,
    }))
    find(`#command-${choice}`).replaceChildren(
      `esptool --chip ${chip.toLowerCase().replace("-", "")} write_flash`,
      ...(bootsel ? [] : files.flatMap(({ link, address }) => [` ${address} `, link])),
    )
  }
}
