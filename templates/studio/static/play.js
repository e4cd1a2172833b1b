// The flow of a game against bots or people. The page only picks among the choices that the engine offers.

import { byId, chip, morph, note, redraw } from "./dom.js";
import { GameView } from "./game_view.js";
import { SavedGames, offerGames } from "./saved_games.js";
import { PERSON, Seats } from "./seats.js";
import { JobSlot, jobStatus } from "./jobs.js";
import { showStory } from "./story.js";
import { verdictNote } from "./verdict.js";

const BOT_PAUSE = 650;
const PATIENCE = 1500;
const USUAL_BOT = "casual";

export class Play {
  #game = null;
  /** The config's board and rules when the game was taken up. One that was brought back may have others. */
  #rules = null;
  /** The game that a change or New game has just ended. */
  #ended = null;
  #position = null;
  /** Whether the position is the one that the moves lead to. */
  #current = false;
  #timer;
  #askedAt = 0;

  constructor(config, judge, ownShelf, bots) {
    Object.assign(this, { config, judge, saved: new SavedGames(config.shelf, ownShelf) });
    this.slot = new JobSlot("play", () => this.#answered());
    this.adviser = new JobSlot("play", () => this.#advised());
    this.seats = new Seats(bots, (seat, sitter) =>
      this.#change({ sitters: { ...this.#game.sitters, [seat]: sitter } }),
    );
    this.view = new GameView({ choose: (move, aim) => this.#choose(move, aim), again: () => this.#begin() });
    byId("new-game").addEventListener("click", () => this.#begin());
    byId("earlier").addEventListener("click", () =>
      offerGames(this.saved.besides(this.#game), this.#rules, (game) => this.#bringBack(game)),
    );
    byId("take-back").addEventListener("click", () => this.#goTo(this.#lastOwnMove));
    byId("forward").addEventListener("click", () => this.#goTo(this.#nextOwnMove));
    byId("hint").addEventListener("click", () => this.#personToMove && this.#ask(bots.at(-1)));
    addEventListener("keydown", (event) => this.#shortcut(event));
    judge.watch(() => this.update());
  }

  update() {
    const { config } = this;
    if (byId("play").hidden) return this.#pause();
    this.#notice();
    if (!config.settled) return;
    if (!config.fingerprint) return this.#forget();
    if (this.#rules !== config.draft.fingerprints.game) this.#takeUp(config.draft.fingerprints.game);
    else if (this.slot.subject !== config.fingerprint) this.#load();
  }

  /** The config of the game on show, which may be an earlier one: {fingerprint, order}. */
  get subject() {
    return this.#game?.order ? this.#game : null;
  }

  get #personToMove() {
    return this.#current && !this.#position.over && this.#sitter(this.#position.player) === PERSON;
  }

  get #isSlow() {
    return performance.now() - this.#askedAt > PATIENCE;
  }

  get #lastOwnMove() {
    const movers = this.#position ? this.#game.movers.slice(0, this.#game.played) : [];
    return movers.findLastIndex((seat) => this.#sitter(seat) === PERSON);
  }

  get #nextOwnMove() {
    if (!this.#position || this.#game.played === this.#game.moves.length) return -1;
    const { movers, played } = this.#game;
    const next = movers.findIndex((seat, at) => at > played && this.#sitter(seat) === PERSON);
    return next < 0 ? movers.length : next;
  }

  get #order() {
    const { order, seed, moves, played } = this.#game;
    return { ...order, seed, moves: moves.slice(0, played) };
  }

  #sitter(seat) {
    return this.#game.sitters[seat] ?? USUAL_BOT;
  }

  #shortcut(event) {
    if (byId("play").hidden || !(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    this.#goTo(key === "y" || event.shiftKey ? this.#nextOwnMove : this.#lastOwnMove);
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

  /** Go on with the game that these rules were last played by, if there is one. */
  #takeUp(rules) {
    const last = this.#game ?? this.saved.last;
    const game = !this.#game && last?.broughtBackUnder === rules ? last : this.saved.under(rules);
    this.#rules = rules;
    this.#forget();
    if (game) this.#resume(game);
    else this.#begin(last, "The board or the rules have changed, so this is a new game.");
  }

  #begin(last = this.#game, why = "This is a new game.") {
    if (!this.config.fingerprint) return;
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    const sitters = last?.sitters ?? { 0: PERSON };
    this.#game = { rules: this.#rules, seed, sitters, moves: [], movers: [], played: 0 };
    const ended = last?.moves.length ? { game: last, why } : this.#ended;
    this.#change({});
    this.#ended = ended;
  }

  #resume(game) {
    this.#game = game;
    this.#ended = null;
    this.#load();
  }

  #bringBack(game) {
    this.#forget();
    this.#resume(Object.assign(game, { broughtBackUnder: this.#rules }));
    this.saved.keep(game);
    byId("choices").focus();
  }

  #change(changes) {
    Object.assign(this.#game, changes);
    this.#load();
    this.saved.keep(this.#game);
  }

  #load() {
    const { config } = this;
    const { fingerprint } = config;
    const game = this.#game;
    this.#pause();
    // A new name, colour or theme reaches the game that is being played.
    if (game.rules === this.#rules && fingerprint && game.fingerprint !== fingerprint)
      this.saved.keep(Object.assign(game, { order: config.order, fingerprint, title: config.sketch.title }));
    this.#askedAt = performance.now();
    this.slot.start(fingerprint, this.#order);
  }

  /** `aim` is the space that a person chose before a spin. */
  #choose(move, aim = null) {
    if (!this.#current) return;
    const { moves, movers, played } = this.#game;
    if (this.#personToMove) {
      this.#ended = null;
      this.#game.byHand = true;
    }
    if (moves[played] === move) return this.#change({ played: played + 1, aim });
    this.#change({
      moves: [...moves.slice(0, played), move],
      movers: [...movers.slice(0, played), this.#position.player],
      played: played + 1,
      aim,
    });
  }

  #goTo(played) {
    if (played >= 0) this.#change({ played, aim: null });
  }

  #ask(bot) {
    this.#askedAt = performance.now();
    this.adviser.start(this.#askedAt, { ...this.#order, bot });
  }

  #notice() {
    const { judge, slot, adviser } = this;
    const ended = judge.standing !== "faulty" && this.#ended;
    const earlier = this.#position && this.#game.rules !== this.#rules;
    const needsTelling = ({ state, error, unreachable }) =>
      error || unreachable || state === "stopped" || (state === "running" && this.#isSlow);
    const job = [slot, adviser].find(needsTelling) ?? (!this.#position && slot);
    const state = [judge.standing, judge.findings, ended?.game?.id, earlier, job && job.status];
    redraw(
      byId("play-notice"),
      state,
      () => [
        earlier ? note("info", "This game is on an earlier board. New game starts on yours.") : verdictNote(judge),
        ended &&
          note(
            "info",
            ended.why,
            chip("Bring back the last game", () => this.#bringBack(ended.game)),
          ),
        job && jobStatus(job, () => this.#load(), job === adviser ? "Thinking" : "Setting up"),
      ],
      morph,
    );
  }

  #answered() {
    if (this.slot.result) {
      this.#position = this.slot.result;
      this.#current = true;
      if (Boolean(this.#game.over) !== this.#position.over)
        this.saved.keep(Object.assign(this.#game, { over: this.#position.over }));
      this.#draw();
      if (!this.#position.over && !this.#personToMove) this.#ask(this.#sitter(this.#position.player));
    }
    this.#notice();
  }

  #advised() {
    const { result, subject: askedAt } = this.adviser;
    this.#notice();
    if (!result) return;
    if (this.#personToMove) return this.view.hint(result.suggestion);
    // Long enough for the others to see the roll.
    this.#timer = setTimeout(() => this.#choose(result.suggestion), askedAt + BOT_PAUSE - performance.now());
  }

  #draw() {
    const position = this.#position;
    byId("hint").setAttribute("aria-disabled", !this.#personToMove);
    byId("take-back").setAttribute("aria-disabled", this.#lastOwnMove < 0);
    byId("forward").setAttribute("aria-disabled", this.#nextOwnMove < 0);
    byId("earlier").hidden = !position || !this.saved.besides(this.#game).length;
    byId("play").dataset.state = position?.over ? "over" : this.#personToMove ? "yours" : "busy";
    this.seats.show(position, (seat) => this.#sitter(seat));
    showStory(position);
    this.view.show(position, this.#personToMove, this.#game?.aim);
  }
}
