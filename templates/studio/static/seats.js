// Who sits in each seat, their scores, and the pieces that they have lost.

import { byId, el, fill, picture, sentence } from "./dom.js";

export const PERSON = "person";

export class Seats {
  /** `changed(seat, sitter)` is called when someone else takes a seat. */
  constructor(bots, changed) {
    Object.assign(this, { bots, changed, root: byId("seats") });
  }

  show(position, sitterOf) {
    if (!position) return fill(this.root);
    const { seats, player, over, pictures, language } = position;
    // The menus are made once, so that one that is open stays open while the bots play.
    if (this.root.children.length !== seats.length) {
      const row = (_, seat) => el("div", { class: "seat" }, el("div"), el("div"), this.#menu(seat));
      fill(this.root, seats.map(row));
    }
    for (const [seat, { name, score, lost, notes, picture: figure }] of seats.entries()) {
      const row = this.root.children[seat];
      const [portrait, words, menu] = row.children;
      const taken = Array.from({ length: lost }, () => picture(pictures[figure], { class: "lost" }));
      row.classList.toggle("to-move", seat === player && !over);
      words.lang = language;
      fill(portrait, picture(pictures[figure]));
      fill(
        words,
        el("b", {}, name),
        el("span", { class: "score" }, score),
        notes.length > 0 && el("span", { class: "quiet" }, taken, notes.join(", ")),
      );
      menu.setAttribute("aria-label", `Who plays ${name}`);
      if (menu.value !== sitterOf(seat)) menu.value = sitterOf(seat);
    }
  }

  #menu(seat) {
    const option = (value) => el("option", { value }, value === PERSON ? "A person" : `${sentence(value)} bot`);
    const onchange = ({ target }) => this.changed(seat, target.value);
    return el("select", { onchange }, [PERSON, ...this.bots].map(option));
  }
}
