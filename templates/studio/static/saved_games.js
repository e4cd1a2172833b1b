// The games that this browser keeps. Nothing ends one for good: the newest few can always be brought back.

import { button, byId, counted, el, fill } from "./dom.js";

const KEPT = 20;

/** Games that were kept before `byHand` was have their sitters to go by. */
const isSomeones = ({ byHand, over, movers, sitters }) =>
  !over && (byHand || movers.some((seat) => sitters[seat] === "person"));

const continues = (game, start) => game.seed === start.seed && start.moves.every((move, at) => game.moves[at] === move);

/**
 * A game is {id, tab, revision, rules, order, fingerprint, title, when, seed, sitters, moves, movers, played, aim,
 * byHand, over}.
 * `rules` names its board and rules; `order` and `fingerprint` are of the config that it was last played on. Moves past
 * `played` were taken back.
 */
export class SavedGames {
  #tab;

  /** `shelf` is shared between tabs, and `ownShelf` is this tab's alone. */
  constructor(shelf, ownShelf) {
    this.shelf = shelf;
    this.#tab = ownShelf.read("games") ?? crypto.randomUUID();
    ownShelf.write("games", this.#tab);
  }

  /** The newest first. */
  get #all() {
    return this.shelf.read("games") ?? [];
  }

  get #own() {
    return this.#all.find(({ tab }) => tab === this.#tab);
  }

  /** The one that was last played in this tab, or else in any. */
  get last() {
    return this.#own ?? this.#all[0];
  }

  /** The latest game on this board, by these rules. */
  under(rules) {
    const games = this.#all.filter((game) => game.rules === rules);
    return games.find(({ tab }) => tab === this.#tab) ?? games[0];
  }

  /** Those worth bringing back: not this one, and none that is only the start of a later one. */
  besides(current) {
    const games = [current, ...this.#all].filter(Boolean);
    const isNews = (game, index) => game.moves.length && !games.slice(0, index).some((later) => continues(later, game));
    return games.filter((game, index) => game !== current && isNews(game, index));
  }

  /** A game that another tab began, or has played on, is kept as a copy, so that neither overwrites the other. */
  keep(game) {
    const stored = this.#all.find(({ id }) => id === game.id);
    if (stored?.tab !== this.#tab || stored.revision !== game.revision) game.id = crypto.randomUUID();
    Object.assign(game, { tab: this.#tab, revision: crypto.randomUUID(), when: Date.now() });
    const others = this.#all.filter(({ id, tab, moves }) => id !== game.id && (moves.length || tab !== this.#tab));
    // A person's unfinished game gives way only to others like it, and last of all where the browser's storage is short.
    const [unfinished, rest] = [true, false].map((wanted) => others.filter((other) => isSomeones(other) === wanted));
    const kept = [game, ...unfinished.slice(0, KEPT), ...rest.slice(0, KEPT - 1)];
    while (
      kept.length &&
      !this.shelf.write(
        "games",
        [game, ...others].filter((other) => kept.includes(other)),
      )
    )
      kept.pop();
  }
}

/** The dialog that brings a game back. `rules` names the board and rules on the page. */
export function offerGames(games, rules, chosen) {
  const dialog = byId("games");
  const when = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const entry = (game) => {
    const onclick = () => {
      dialog.close();
      chosen(game);
    };
    const facts = [counted(game.played, "move"), when.format(game.when)];
    if (game.rules !== rules) facts.push("another board or other rules");
    return el(
      "li",
      {},
      button({ onclick }, el("b", {}, game.title), el("span", { class: "quiet" }, facts.join(" · "))),
    );
  };
  fill(dialog.querySelector("ul"), games.map(entry));
  dialog.showModal();
}
