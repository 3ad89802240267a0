/** The element that index.html is known to have. */
export function find<Found extends HTMLElement = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Found {
  const found = within.querySelector<Found>(selector)
  if (!found) throw new Error(`the page has no ${selector}`)
  return found
}

/** An element whose content is only ever text. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  text = "",
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { textContent: text })
}

export function setPressed(button: Element, pressed: boolean): void {
  button.setAttribute("aria-pressed", String(pressed))
}

/** Makes one of a group of buttons the pressed one. */
export function choose(buttons: Iterable<Element>, chosen: Element): void {
  for (const button of buttons) setPressed(button, button === chosen)
}
