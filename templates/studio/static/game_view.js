// One position of a game: the board, whose turn it is, and the moves on offer.
// Every sentence comes from the server, in the words and the language of the rules sheet.

import { BoardView, clockView } from "./board.js";
import { animate, button, byId, el, fill, icon, picture } from "./dom.js";

const SPIN_MILLISECONDS = 280;
const GAP = "…";

const byName = (one, other) => one.localeCompare(other, "en", { numeric: true });
/** A spin comes first, and a pass or a stop last. */
const rank = ({ target, targets, cost }) => (target ? cost + 1 : targets.length ? 0 : Infinity);
const inOrder = (one, other) =>
  rank(one) - rank(other) || byName(one.group, other.group) || byName(one.target ?? "", other.target ?? "");

export class GameView {
  #position = null;
  #yours = false;
  /** The piece that was picked, a space that several choices lead to, and the move that was hinted at. */
  #origin = null;
  #target = null;
  #hinted = null;
  /** The space that was chosen before the spin. */
  #aim = null;

  constructor({ choose, again }) {
    Object.assign(this, { choose, again });
    this.board = new BoardView(byId("play-board"), { activate: (cell) => this.#pick(cell) });
    this.board.root.addEventListener("click", (event) => this.#pick(event.target.dataset.cell));
    byId("play").addEventListener("keydown", (event) => event.key === "Escape" && this.#pick(null));
  }

  /** `yours` says that a person is to move. */
  show(position, yours, aim) {
    this.#position = position;
    this.#yours = yours;
    this.#origin = this.#target = this.#hinted = null;
    this.#aim = yours && position.choices.some(({ target }) => target === aim) ? aim : null;
    this.board.root.hidden = !position;
    if (!position) return ["turn", "choices", "play-beside"].forEach((id) => fill(byId(id)));
    this.#draw();
    this.board.hop(position.path);
    animate(byId("turn").querySelector(".result"), { rotate: ["-180deg", "0deg"], scale: [0.3, 1] }, SPIN_MILLISECONDS);
  }

  hint(move) {
    this.#hinted = move;
    this.#origin = this.#position.choices.find(({ text }) => text === move)?.origin;
    this.#target = null;
    this.#draw();
    byId("choices").querySelector(".hinted")?.focus();
  }

  /** Where several pieces can move, one is picked first. */
  get #offer() {
    const all = this.#yours ? this.#position.choices.toSorted(inOrder) : [];
    const origins = [...new Set(all.map(({ origin }) => origin).filter(Boolean))].sort(byName);
    const origin = origins.length === 1 ? origins[0] : this.#origin;
    const open = all.filter((choice) => !choice.origin || choice.origin === origin);
    return { origins: origins.length > 1 ? origins : [], origin, open };
  }

  #label(name, cell = GAP) {
    return this.#position.labels[name].replace(GAP, cell);
  }

  #make(choice, cell = this.#target) {
    this.choose(choice.text, choice.target ? null : cell);
  }

  #pick(cell) {
    if (!this.#yours) return;
    const { origins, open } = this.#offer;
    const reaching = open.filter(({ targets }) => targets.includes(cell));
    if (reaching.length === 1) return this.#make(reaching[0], cell);
    this.#target = reaching.length ? cell : null;
    if (!reaching.length) this.#origin = origins.includes(cell) ? cell : null;
    this.#draw();
    if (this.#target) byId("choices").querySelector("[data-move]").focus({ preventScroll: true });
  }

  #draw() {
    const { board, pictures, trails } = this.#position;
    const offer = this.#offer;
    const list = byId("choices");
    const hadFocus = list.contains(document.activeElement);
    fill(byId("play-beside"), clockView(board.clock, pictures));
    fill(byId("turn"), this.#banner());
    fill(list, this.#buttons(offer));
    this.board.show(board, pictures, { marks: this.#marks(offer), paths: trails });
    const [first = list] = [".primary", "[data-move]", "button"].flatMap((kind) => list.querySelector(kind) ?? []);
    if (hadFocus) first.focus();
  }

  #marks({ origins, origin, open }) {
    const byTarget = Map.groupBy(
      open.flatMap((choice) => choice.targets.map((cell) => ({ cell, choice }))),
      ({ cell }) => cell,
    );
    const { board, specials } = this.#position;
    // A ring goes round a piece, so as not to hide it.
    const ringed = new Set([...board.pieces.filter(({ form }) => form !== "tile").map(({ cell }) => cell)]);
    const targets = [...byTarget].map(([cell, ways]) => {
      const least = Math.min(...ways.map(({ choice }) => choice.cost));
      return {
        cell,
        kind: ringed.has(cell) ? "target around" : "target",
        text: least ? `−${least}` : "",
        words: ways.map(({ choice }) => choice.words).join("; "),
      };
    });
    const effects = specials.flatMap(({ cells, effects }) => cells.map((cell) => ({ cell, words: effects })));
    const hinted = open.find(({ text }) => text === this.#hinted)?.targets ?? [];
    const chosen = [this.#target, this.#aim].filter(Boolean);
    return [
      ...effects,
      ...origins.map((cell) => ({
        cell,
        kind: cell === origin ? "held" : "source",
        words: this.#label("piece", cell),
      })),
      ...targets,
      ...chosen.map((cell) => ({ cell, kind: "held" })),
      ...hinted.map((cell) => ({ cell, kind: "hinted", words: this.#label("hint") })),
    ];
  }

  #buttons({ origins, origin, open }) {
    const group = (heading, buttons) =>
      el(
        "div",
        { class: "group", role: "group", "aria-label": heading },
        el("p", { "aria-hidden": "true" }, heading),
        el("div", {}, buttons),
      );
    if (this.#position.over) return button({ class: "primary", onclick: this.again }, this.#label("again"));

    const move = (choice, words) => {
      const hinted = choice.text === this.#hinted;
      const main = this.#aim ? choice.target === this.#aim : !choice.target || this.#position.choices.length === 1;
      const preview = (path) => () => this.board.preview(path);
      const special = this.#position.specials.find(({ cells }) => cells.includes(choice.target));
      const spoken = special ? `${choice.words} (${special.name})` : choice.words;
      return button(
        {
          class: `${main ? "primary" : ""} ${hinted ? "hinted" : ""}`,
          "data-move": choice.text,
          "aria-label": hinted ? `${this.#label("hint")}: ${spoken}` : spoken,
          onclick: () => this.#make(choice),
          onpointermove: preview(choice.path),
          onpointerleave: preview([]),
          onfocus: ({ target }) => target.matches(":focus-visible") && this.board.preview(choice.path),
          onblur: preview([]),
        },
        words,
        special && picture(this.#position.pictures[special.picture]),
      );
    };
    const piece = (cell) =>
      button(
        {
          "aria-pressed": String(cell === origin),
          "aria-label": this.#label("piece", cell),
          onclick: () => this.#pick(cell),
        },
        cell,
      );
    const shown = open.filter(({ targets }) => !this.#target || targets.includes(this.#target));
    const moves = [...Map.groupBy(shown, (choice) => choice.group)].map(([heading, alike]) =>
      alike.length > 1
        ? group(
            heading,
            alike.map((choice) => move(choice, choice.target)),
          )
        : move(alike[0], alike[0].words),
    );
    return [
      origins.length > 0 && group(this.#label("piece"), origins.map(piece)),
      moves,
      this.#target && button({ onclick: () => this.#pick(null) }, this.#label("all")),
    ];
  }

  #banner() {
    const { seats, about, heading, prompt, chance, over, card, pictures } = this.#position;
    const last = this.#position.board.clock && this.#position.turns.at(-1); // A tick takes a turn with no move to see.
    let task = over || this.#yours ? prompt : this.#label("thinking");
    if (this.#aim) task = this.#label("aimed", this.#aim);
    if (this.#target) task = this.#label("ways", this.#target);
    return [
      el(
        "div",
        {},
        about.map((seat) => picture(pictures[seats[seat].picture])),
        el("h2", {}, heading),
        chance && picture(pictures[chance.picture], { class: "result" }),
      ),
      el("p", {}, chance && `${chance.words} `, task),
      card &&
        el(
          "p",
          { class: "drawn" },
          icon("cards"),
          el("span", {}, el("b", {}, `${seats[card.player].name}: `), card.text),
        ),
      last?.moved === false &&
        el(
          "p",
          { class: "drawn" },
          icon("clock"),
          el("span", {}, el("b", {}, `${seats[last.player].name}: `), last.story.join(" ")),
        ),
    ];
  }
}
