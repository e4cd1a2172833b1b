// What the maker must know about their work. Unlike a toast, it stays until it no longer holds.

import { byId, el, fill, note } from "./dom.js";

export function setUpNotices(config, showGallery) {
  let drawn;

  function dismiss(restore) {
    const { file } = config.displaced;
    config.displaced = null;
    if (restore) config.open({ ...file, savedAs: null });
    draw();
  }

  function draw() {
    const { offline, displaced, isFirstVisit } = config;
    const signature = `${offline} ${displaced?.why} ${isFirstVisit}`;
    if (signature === drawn) return;
    drawn = signature;
    for (const id of ["settings", "maker", "chance", "size", "add-space"]) byId(id).inert = offline;
    const button = (words, restore) => el("button", { type: "button", onclick: () => dismiss(restore) }, words);
    fill(
      byId("draw-notices"),
      isFirstVisit &&
        el(
          "div",
          { class: "note welcome" },
          el("b", {}, "Change this game, or invent one."),
          el("button", { type: "button", class: "primary", onclick: showGallery }, "Make your own game"),
        ),
      offline &&
        note(
          "error",
          "The studio is not answering, so the board and the settings cannot be changed. Start boardgen serve again. ",
          "The text is kept, and you can still type in it and save it.",
        ),
      displaced &&
        note(
          "warning",
          el("p", {}, `${displaced.why}. Your unsaved work on ${displaced.file.name} has been kept.`),
          el("div", { class: "row" }, button("Bring it back", true), button("Not now", false)),
        ),
    );
  }

  config.watch(draw);
}
