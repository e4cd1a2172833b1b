// The flow of a game against bots or people. The page only picks among the choices that the engine offers.

import { byId, el, fill, note, progressBar } from "./dom.js";
import { GameView } from "./game_view.js";
import { PERSON, Seats } from "./seats.js";
import { JobSlot } from "./server.js";

const BOT_PAUSE = 650;

export class Play {
  /** {fingerprint, seed, moves, movers}: all that is needed to come back to this position. */
  #game;
  #position = null;
  /** Whether the position is the one that the moves lead to. */
  #current = false;
  #timer;

  constructor(config, bots) {
    this.config = config;
    this.#game = config.shelf.read("game");
    this.slot = new JobSlot("play", () => this.#answered());
    this.adviser = new JobSlot("play", () => this.#advised());
    this.seats = new Seats(config.shelf, bots, () => this.#load());
    this.view = new GameView({ choose: (move) => this.#choose(move), again: () => this.#begin() });
    byId("new-game").addEventListener("click", () => this.#begin());
    byId("take-back").addEventListener("click", () => this.#takeBack());
    byId("hint").addEventListener("click", () => this.#personToMove && this.#ask(bots.at(-1)));
    config.watch(() => this.update());
  }

  update() {
    const { config } = this;
    if (byId("play").hidden) return this.#pause();
    if (!config.settled) return;
    if (!config.fingerprint) {
      this.#forget();
      fill(byId("play-notice"), note("error", "The config has faults. Mend them under Draw first."));
    } else if (this.#game?.fingerprint !== config.fingerprint) {
      this.#forget();
      this.#begin();
    } else if (this.slot.state === "idle") this.#load();
  }

  get #personToMove() {
    return this.#current && !this.#position.outcome && this.seats.sitter(this.#position.player) === PERSON;
  }

  get #lastOwnMove() {
    return this.#position ? this.#game.movers.findLastIndex((seat) => this.seats.sitter(seat) === PERSON) : -1;
  }

  get #order() {
    return { ...this.config.order, seed: this.#game.seed, moves: this.#game.moves };
  }

  #pause() {
    clearTimeout(this.#timer);
    this.slot.clear();
    this.adviser.clear();
    this.#current = false;
    byId("play").dataset.state = "busy";
  }

  #forget() {
    this.#pause();
    this.#position = null;
    this.#draw();
  }

  #begin() {
    if (!this.config.fingerprint) return;
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    this.#game = { fingerprint: this.config.fingerprint, seed, moves: [], movers: [] };
    this.#load();
  }

  #load() {
    this.#pause();
    this.config.shelf.write("game", this.#game);
    this.slot.start(null, this.#order);
  }

  #choose(move) {
    if (!this.#current) return;
    this.#game.moves.push(move);
    this.#game.movers.push(this.#position.player);
    this.#load();
  }

  #takeBack() {
    const last = this.#lastOwnMove;
    if (last < 0) return;
    this.#game.moves.length = this.#game.movers.length = last;
    this.#load();
  }

  #ask(bot) {
    this.adviser.start(performance.now(), { ...this.#order, bot });
  }

  #notice({ state, error, progress }) {
    const retry = el("button", { type: "button", onclick: () => this.#load() }, "Try again");
    const starting = state === "running" && !this.#position;
    fill(
      byId("play-notice"),
      error && note("error", error, retry),
      starting && progressBar({ ...progress, stage: progress.stage || "Setting up" }),
    );
  }

  #answered() {
    this.#notice(this.slot);
    if (!this.slot.result) return;
    this.#position = this.slot.result;
    this.#current = true;
    this.#draw();
    const { outcome, player } = this.#position;
    if (!outcome && !this.#personToMove) this.#ask(this.seats.sitter(player));
  }

  #advised() {
    const { result, subject: askedAt } = this.adviser;
    this.#notice(this.adviser);
    if (!result) return;
    if (this.#personToMove) return this.view.hint(result.suggestion);
    // Long enough for the others to see the roll.
    this.#timer = setTimeout(() => this.#choose(result.suggestion), askedAt + BOT_PAUSE - performance.now());
  }

  #draw() {
    const position = this.#position;
    byId("hint").setAttribute("aria-disabled", !this.#personToMove);
    byId("take-back").setAttribute("aria-disabled", this.#lastOwnMove < 0);
    byId("play").dataset.state = position?.outcome ? "over" : this.#personToMove ? "yours" : "busy";
    this.seats.show(position);
    this.view.show(position, position && this.seats.sitter(position.player));
  }
}
