// The tools that the game declares, and the hand, which moves pieces.

import { byId, el, fill, icon, picture } from "./dom.js";
import { addMenu } from "./draw_menu.js";

export const HAND = {
  id: "hand",
  kind: "hand",
  group: "Tools",
  label: "Move",
  help: "Drag a piece, or choose it and then its new space.",
};
const STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

export class Toolbox {
  tools = [HAND];
  #chosen = HAND.id;
  #drawn;

  /** `specialSpaces` has the kinds that each game offers, and `add(kind)` is called when one is chosen. */
  constructor(specialSpaces, { changed, add }) {
    Object.assign(this, { specialSpaces, changed, add });
    this.root = byId("tools");
    this.root.addEventListener("keydown", (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      this.choose(this.tools.at((this.tools.indexOf(this.current) + STEPS[event.key]) % this.tools.length));
      this.root.querySelector("[aria-checked=true]").focus();
    });
  }

  get current() {
    return this.find(this.#chosen) ?? HAND;
  }

  find(id) {
    return this.tools.find((tool) => tool.id === id);
  }

  choose(tool) {
    this.#chosen = tool.id;
    this.#showChoice();
    this.changed();
  }

  show({ game, tools, pictures, board }) {
    this.tools = [HAND, ...tools];
    this.root.style.setProperty("--water", board.water);
    const signature = JSON.stringify(tools.map(({ id, label, picture, tag }) => [id, label, picture, tag]));
    if (signature === this.#drawn) return;
    this.#drawn = signature;
    fill(byId("add-space"), addMenu("Special space", this.specialSpaces[game], this.add));
    const button = (tool) => {
      const number = this.tools.indexOf(tool) + 1;
      const face = tool === HAND ? icon("move") : tool.picture ? picture(pictures[tool.picture]) : tool.tag;
      const look = tool.tag ? "bank" : tool.id;
      return el(
        "button",
        {
          type: "button",
          role: "radio",
          title: number < 10 && `Press ${number} on the board`,
          "data-key": tool.id,
          onclick: () => this.choose(tool),
        },
        el(
          "span",
          { class: `swatch ${["hand", "hole", "bank"].includes(look) ? look : ""}`, "aria-hidden": "true" },
          face,
        ),
        tool.label,
      );
    };
    const groups = [...Map.groupBy(this.tools, (tool) => tool.group)];
    fill(
      this.root,
      groups.map(([name, members]) => el("div", {}, el("h3", {}, name), members.map(button))),
    );
    this.#showChoice();
  }

  #showChoice() {
    for (const button of this.root.querySelectorAll("button")) {
      const chosen = button.dataset.key === this.current.id;
      button.setAttribute("aria-checked", chosen);
      button.tabIndex = chosen ? 0 : -1;
    }
  }
}
