// A row of tabs, with the arrow keys that a screen reader's user expects.

import { byId } from "./dom.js";

/** Calls `chosen(name)` on every change, and returns a function that chooses a tab by name. */
export function tabs(list, chosen = () => {}) {
  const buttons = [...list.querySelectorAll("[role=tab]")];
  const panelOf = (button) => button.getAttribute("aria-controls");

  function choose(name) {
    const wanted = buttons.find((button) => panelOf(button) === name) ?? buttons[0];
    for (const button of buttons) {
      button.setAttribute("aria-selected", button === wanted);
      button.tabIndex = button === wanted ? 0 : -1;
      byId(panelOf(button)).hidden = button !== wanted;
    }
    chosen(panelOf(wanted));
  }

  for (const [index, button] of buttons.entries()) {
    button.addEventListener("click", () => choose(panelOf(button)));
    button.addEventListener("keydown", (event) => {
      const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      const target = buttons.at(next % buttons.length);
      choose(panelOf(target));
      target.focus();
    });
  }
  return choose;
}
