// One position of a game: the board, whose turn it is, the moves on offer and those already made.

import { BoardView } from "./board.js";
import { animate, byId, el, fill, picture, sentence } from "./dom.js";
import { PERSON } from "./seats.js";

const SPIN_MILLISECONDS = 280;
const ENDINGS = {
  home: "The race for home is over.",
  stranded: "Nobody could move any more.",
  timeout: "The game reached its limit of turns.",
};

const listed = (names) => new Intl.ListFormat("en-GB").format(names);
const sortKey = ({ cost, path }) => `${cost} ${path.at(-1) ?? ""}`;
const byCostAndTarget = (one, other) => sortKey(one).localeCompare(sortKey(other), "en", { numeric: true });

export class GameView {
  #position = null;
  #sitter = null;
  /** The piece that was picked, a space that several choices lead to, and the move that was hinted at. */
  #origin = null;
  #target = null;
  #hinted = null;

  constructor({ choose, again }) {
    Object.assign(this, { choose, again });
    this.board = new BoardView(byId("play-board"), { activate: (cell) => this.#pick(cell) });
    this.board.root.addEventListener("click", (event) => this.#pick(event.target.dataset.cell));
    byId("play").addEventListener("keydown", (event) => event.key === "Escape" && this.#pick(null));
  }

  /** `sitter` is who plays the seat that is to move. */
  show(position, sitter) {
    this.#position = position;
    this.#sitter = sitter;
    this.#origin = this.#target = this.#hinted = null;
    this.board.root.hidden = !position;
    if (!position) return ["turn", "choices", "log"].forEach((id) => fill(byId(id)));
    this.#draw();
    drawLog(position);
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

  get #personToMove() {
    return this.#sitter === PERSON && !this.#position.outcome;
  }

  /** Where several pieces can move, one is picked first. */
  get #offer() {
    const all = this.#personToMove ? this.#position.choices.toSorted(byCostAndTarget) : [];
    const origins = [...new Set(all.map(({ origin }) => origin).filter(Boolean))];
    const origin = origins.length === 1 ? origins[0] : this.#origin;
    const open = all.filter((choice) => !choice.origin || choice.origin === origin);
    return { origins: origins.length > 1 ? origins : [], origin, open };
  }

  #pick(cell) {
    if (!this.#personToMove) return;
    const { origins, open } = this.#offer;
    const reaching = open.filter(({ targets }) => targets.includes(cell));
    if (reaching.length === 1) return this.choose(reaching[0].text);
    this.#target = reaching.length ? cell : null;
    if (!reaching.length) this.#origin = origins.includes(cell) ? cell : null;
    this.#draw();
    if (this.#target) byId("choices").querySelector("button").focus({ preventScroll: true });
  }

  #draw() {
    const { board, pictures, trails } = this.#position;
    const offer = this.#offer;
    const list = byId("choices");
    const hadFocus = list.contains(document.activeElement);
    this.board.show(board, pictures, { marks: this.#marks(offer), paths: trails });
    fill(byId("turn"), this.#banner(offer));
    fill(list, this.#buttons(offer));
    if (hadFocus) (list.querySelector("button") ?? list).focus({ preventScroll: true });
  }

  #marks({ origins, origin, open }) {
    const byTarget = Map.groupBy(
      open.flatMap((choice) => choice.targets.map((cell) => ({ cell, choice }))),
      ({ cell }) => cell,
    );
    const targets = [...byTarget].map(([cell, ways]) => {
      const least = Math.min(...ways.map(({ choice }) => choice.cost));
      return {
        cell,
        kind: "target",
        text: least ? `−${least}` : "",
        words: ways.map(({ choice }) => choiceWords(choice)).join(" or "),
      };
    });
    const hinted = open.find(({ text }) => text === this.#hinted)?.targets ?? [];
    return [
      ...origins.map((cell) => ({
        cell,
        kind: cell === origin ? "held" : "source",
        words: cell === origin ? "picked" : "can move",
      })),
      ...targets,
      ...hinted.map((cell) => ({ cell, kind: "hinted", words: "the hint" })),
    ];
  }

  #buttons({ origins, open }) {
    const { trails, outcome } = this.#position;
    if (outcome) return el("button", { type: "button", class: "primary", onclick: this.again }, "Play again");
    const move = (choice) => {
      const [trace, untrace] = [[choice.path], trails].map((paths) => () => this.board.trace(paths));
      const hinted = choice.text === this.#hinted;
      return el(
        "button",
        {
          type: "button",
          class: `${choice.path.length ? "" : "primary"} ${hinted ? "hinted" : ""}`,
          onclick: () => this.choose(choice.text),
          onpointerenter: trace,
          onfocus: trace,
          onpointerleave: untrace,
          onblur: untrace,
        },
        hinted && "Hint: ",
        choiceWords(choice),
      );
    };
    const pick = (cell) => el("button", { type: "button", onclick: () => this.#pick(cell) }, `From ${cell}`);
    return [
      !this.#origin && !this.#target && origins.map(pick),
      open.filter(({ targets }) => !this.#target || targets.includes(this.#target)).map(move),
      (this.#target || (this.#origin && origins.length > 0)) &&
        el("button", { type: "button", onclick: () => this.#pick(null) }, "Back"),
    ];
  }

  #banner({ origins }) {
    const { seats, player, device, chance, outcome, pictures } = this.#position;
    const words = (heading, line) => el("div", {}, el("h2", {}, heading), el("p", { class: "quiet" }, line));
    if (outcome) {
      const names = listed(outcome.winners.map((seat) => seats[seat].name));
      const heading = ["Nobody wins", `${names} wins`][outcome.winners.length] ?? `${names} share the win`;
      return [
        outcome.winners.map((seat) => picture(pictures[seats[seat].picture])),
        words(heading, ENDINGS[outcome.ending]),
      ];
    }
    let task = origins.length && !this.#origin ? "Pick a piece to move." : "Choose a move.";
    if (this.#target) task = `Choose how to reach ${this.#target}.`;
    if (!this.#personToMove) task = `The ${this.#sitter} bot is thinking.`;
    return [
      picture(pictures[seats[player].picture]),
      words(`${seats[player].name}'s turn`, chance ? `The ${device} shows ${chance.label}. ${task}` : task),
      chance && picture(pictures[chance.picture], { class: "result" }),
    ];
  }
}

function choiceWords({ text, verb, cost, path }) {
  const words = sentence(path.length > 2 ? `${verb} ${path[0]} to ${path.at(-1)}` : text.replace("-", " to "));
  return cost ? `${words} (costs ${cost})` : words;
}

function drawLog({ turns, turn, seats, pictures }) {
  const entry = ({ player, chance, moves }) =>
    el(
      "li",
      {},
      el("b", {}, seats[player].name),
      chance ? picture(pictures[chance.picture], { alt: ` got ${chance.label}: `, title: chance.label }) : " ",
      moves.join(", "),
    );
  byId("log").start = turn;
  fill(byId("log"), turns.toReversed().map(entry));
}
