// A small whole number with buttons for one fewer and one more.

import { el, iconButton } from "./dom.js";

export function stepper(label, value, most, step) {
  const button = (name, words, by) => {
    const allowed = value + by >= 1 && value + by <= most;
    return iconButton(name, `${words} ${label.toLowerCase()}`, {
      "data-key": `${name}-${label}`,
      "aria-disabled": String(!allowed),
      onclick: () => allowed && step(by),
    });
  };
  return el(
    "div",
    { class: "stepper", role: "group", "aria-label": label },
    el("span", {}, label),
    button("minus", "Fewer", -1),
    el("output", {}, value),
    button("plus", "More", 1),
  );
}
