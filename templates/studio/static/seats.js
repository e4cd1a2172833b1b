// Who sits in each seat, and their scores.

import { byId, el, fill, picture, sentence } from "./dom.js";

export const PERSON = "person";
const USUAL_BOT = "casual";

export class Seats {
  constructor(shelf, bots, changed) {
    Object.assign(this, { shelf, bots, changed, root: byId("seats") });
    this.sitters = shelf.read("sitters") ?? [PERSON];
  }

  sitter(seat) {
    return this.sitters[seat] ?? USUAL_BOT;
  }

  show(position) {
    if (!position) return fill(this.root);
    const { seats, player, outcome, unit, pictures } = position;
    // The menus are made once, so that one that is open stays open while the bots play.
    if (!this.root.children.length) {
      const row = (each, seat) =>
        el("div", { class: "seat" }, picture(pictures[each.picture]), el("div"), this.#menu(seat, each.name));
      fill(this.root, seats.map(row));
    }
    for (const [seat, { name, score }] of seats.entries()) {
      const row = this.root.children[seat];
      row.classList.toggle("to-move", seat === player && !outcome);
      fill(
        row.children[1],
        el("b", {}, name),
        el("span", { class: "quiet" }, `${score} ${unit}${score === 1 ? "" : "s"}`),
      );
    }
  }

  #menu(seat, name) {
    const onchange = ({ target }) => {
      this.sitters[seat] = target.value;
      this.shelf.write("sitters", this.sitters);
      this.changed();
    };
    const option = (value) =>
      el(
        "option",
        { value, selected: value === this.sitter(seat) },
        value === PERSON ? "A person" : `${sentence(value)} bot`,
      );
    return el("select", { "aria-label": `Who plays ${name}`, onchange }, [PERSON, ...this.bots].map(option));
  }
}
