import { find } from "../../../lib/browser/dom"

/** A line under the handheld that says where a link stands, with its buttons. */
export class StatusBar {
  private readonly bar: HTMLElement

  constructor(selector: string) {
    this.bar = find(selector)
  }

  button(name: string): HTMLButtonElement {
    return find(`[name="${name}"]`, this.bar)
  }

  /** `state` chooses the lamp's colour. */
  show(state: string, [headline, advice]: [string, string], buttons: string[]): void {
    this.bar.hidden = false
    this.bar.dataset.state = state
    setText(find("b", this.bar), headline)
    setText(find("small", this.bar), advice)
    for (const button of this.bar.querySelectorAll("button")) {
      button.hidden = !buttons.includes(button.name)
    }
  }

  hide(): void {
    this.bar.hidden = true
  }
}

/** A screen reader would read out even the same text again. */
function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text
}
