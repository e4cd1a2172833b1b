// A row of tabs, with the arrow keys that a screen reader's user expects.

import { byId } from "./dom.js";

const panelOf = (tab) => byId(tab.getAttribute("aria-controls"));
/** Tabs that share one panel have names of their own. */
const nameOf = (tab) => tab.dataset.name ?? panelOf(tab).id;

/** Calls `chosen(name)` on every change, and returns a function that chooses a tab by name. */
export function tabs(list, chosen = () => {}) {
  const all = [...list.querySelectorAll("[role=tab]")];

  function choose(name) {
    const wanted = all.find((tab) => nameOf(tab) === name) ?? all[0];
    for (const tab of all) {
      tab.setAttribute("aria-selected", tab === wanted);
      tab.tabIndex = tab === wanted ? 0 : -1;
      if (!tab.dataset.name) panelOf(tab).hidden = tab !== wanted;
    }
    chosen(nameOf(wanted));
  }

  for (const tab of all) {
    tab.addEventListener("click", () => choose(nameOf(tab)));
    tab.addEventListener("keydown", (event) => {
      const shown = all.filter(({ hidden }) => !hidden);
      const index = shown.indexOf(tab);
      const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
      if (next === undefined) return;
      event.preventDefault();
      const target = shown.at(next % shown.length);
      choose(nameOf(target));
      target.focus();
    });
  }
  return choose;
}
