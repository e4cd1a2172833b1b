// A button that offers a few things to add. Nothing is added until one is pressed.

import { button, el, icon } from "./dom.js";

export function addMenu(label, kinds, add) {
  if (!kinds.length) return null;
  const close = () => (menu.open = false);
  const offer = ([kind, help]) => {
    const onclick = () => {
      close();
      menu.firstChild.focus();
      add(kind);
    };
    return button({ onclick }, el("b", {}, kind), el("span", { class: "quiet" }, help));
  };
  const menu = el(
    "details",
    {
      class: "add-menu",
      onkeydown: ({ key }) => key === "Escape" && (close(), menu.firstChild.focus()),
      onfocusout: ({ relatedTarget }) => menu.contains(relatedTarget) || menu.matches(":hover") || close(),
    },
    el("summary", { class: "button", "data-key": `add-${label}` }, icon("plus"), label),
    el("div", {}, kinds.map(offer)),
  );
  return menu;
}
