// The tools that the game declares, and the hand, which moves pieces.

import { byId, el, fill, icon, picture } from "./dom.js";

const HELP = {
  brush: () => "Choose spaces, or sweep over them.",
  marker: (label) => `Choose the space for ${label}.`,
  crowd: (label) => `Choose spaces to add or remove ${label}, or drag one.`,
  target: () => "Choose the space that it leads to.",
  region: (label) => `Sweep spaces into ${label}, or start on one of its own to take them out.`,
  path: () => "Draw the track from start to finish. Go back over it to rub it out.",
};

/** S for south, NE for north east, and B5 for bank 5. */
const initials = (name) =>
  name
    .toUpperCase()
    .split(/\s+/)
    .map((word) => (/^\d+$/.test(word) ? word : [...word][0]))
    .join("")
    .slice(0, 3);

function dressed(tool) {
  const isNamed = tool.kind === "region" && tool.key[0] === "board";
  const tag = tool.kind === "target" ? "→" : isNamed ? (tool.cells.length ? initials(tool.label) : "+") : null;
  return { ...tool, tag, help: HELP[tool.kind](tool.label) };
}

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

  /** `changed()` is called when another tool is taken in hand. */
  constructor(changed) {
    this.changed = changed;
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

  show({ tools, pictures, board }) {
    const [held, before] = [this.current, this.tools.length];
    this.tools = [HAND, ...tools.map(dressed)];
    // Ids go by place in a list, so when an entry goes, the tool in hand is found again by its name.
    if (this.tools.length < before)
      this.#chosen = this.tools.find(({ kind, label }) => kind === held.kind && label === held.label)?.id;
    this.root.style.setProperty("--water", board.water);
    const signature = JSON.stringify(this.tools.map(({ id, label, picture, tag }) => [id, label, picture, tag]));
    if (signature === this.#drawn) return this.#showChoice();
    this.#drawn = signature;
    const button = (tool) => {
      const number = this.tools.indexOf(tool) + 1;
      const sign = { hand: "move", path: "track", region: "flag" }[tool.kind];
      const face = tool.picture ? picture(pictures[tool.picture]) : (tool.tag ?? (sign && icon(sign)));
      const look = tool.tag ? "bank" : tool.kind === "brush" && !tool.picture ? tool.id : `for-${tool.kind}`;
      return el(
        "button",
        {
          type: "button",
          role: "radio",
          title: number < 10 && `Press ${number} on the board`,
          "data-key": tool.id,
          onclick: () => this.choose(tool),
        },
        el("span", { class: `swatch ${look}`, "aria-hidden": "true" }, face),
        tool.label,
      );
    };
    const groups = [...Map.groupBy(this.tools, (tool) => tool.group)];
    fill(
      this.root,
      groups.map(([name, members]) => el("div", {}, el("h2", {}, name), members.map(button))),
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
