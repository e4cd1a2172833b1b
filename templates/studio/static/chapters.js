// A game of one's own, made from pictures, one chapter at a time. Every press is an edit to the config's text.

import { IDEAS } from "./chooser.js";
import { Controls, adder, group, item, more, nth, toggle } from "./controls.js";
import { button, byId, el, fill, icon, morph, picture, svg } from "./dom.js";
import { stepper } from "./inputs.js";
import { LONGEST_NAME, chapterKeys, keyName, unusedName } from "./keys.js";
import { DIRECTIONS, READY_MADE, diagram, directionsOf, inWords, towardsFor, verbOf } from "./moves.js";
import { freeCells, newSpace } from "./spaces.js";
import { tabs } from "./tabs.js";

const PLAIN_DIE = [1, 2, 3, 4, 5, 6];
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const COLOURS = ["Red", "Orange", "Yellow", "Green", "Blue", "Purple", "Pink", "Brown", "Black", "White"];

/** What a space or a card can do: its button, its picture, its keys, a space's name, and a card's text. */
const EFFECTS = [
  ["Miss a turn", "wait", { turn: "miss" }, "Trap", "Miss a turn."],
  ["Go again", "again", { turn: "again" }, "Springboard", "Take another turn."],
  ["Go forward", "forward", { forward: 2 }, "Short cut", "Hurry on!"],
  ["Go back", "back", { forward: -2 }, "Slippery spot", "Oh no! Go back."],
  ["Win points", "gem", { points: 1 }, "Lucky spot", "What luck!"],
  ["Lose points", "minus", { points: -1 }, "Toll", "Bad luck!"],
  ["Draw a card", "cards", { draw: true }, "Surprise"],
  ["Slide away", "track", { to: "" }, "Slide"],
  ["Stay safe", "shield", { safe: true }, "Shelter"],
  ["Clock ticks", "clock", { clock: 1 }, "Alarm", "Time is running out!"],
];
const ENDINGS = [
  ["Reaches the goal", "flag", "reach", "one"],
  ["Makes a line", "line", "line", 3],
  ["Has enough points", "star", "points", 5],
  ["Takes the last treasure", "gem", "tokens", "gone"],
  ["Cannot move", "wait", "stuck", "loses"],
  ["Catches nothing for long", "clock", "quiet", 40],
];
const USUAL_END = { stuck: "passes", bonus: 0, winner: "finisher", together: false };

/** The keys whose faults each chapter shows. */
const KEYS = {
  board: ["title", "board"],
  players: ["players"],
  pieces: ["pieces"],
  tokens: ["tokens"],
  spaces: ["spaces"],
  cards: ["cards"],
  luck: ["die", "spinner", "clock"],
  end: ["end"],
};

/** What an icon or a file shows, going by its name. */
const nounFor = (art) => art.replace(/\.\w+$/, "").replaceAll("-", " ");
const intro = (words) => el("p", { class: "intro" }, words);
const row = (...children) => el("div", { class: "inline" }, children);

function faceSign(face) {
  if (face === "clock") return icon("clock");
  if (!PIPS[face]?.length) return el("b", {}, String(face));
  const pip = (place) => svg("circle", { cx: (place % 3) - 1, cy: Math.floor(place / 3) - 1, r: 0.36 });
  return svg("svg", { viewBox: "-1.6 -1.6 3.2 3.2", "aria-hidden": "true" }, PIPS[face].map(pip));
}

export class Chapters extends Controls {
  #chapter = "board";
  #shown = null;
  #effectsInView = new Set();

  /** `takeTool(id)` puts a tool of the board in hand, and `showPanel(name)` picks the text, the form or this. */
  constructor(config, { schemas, colours }, { shelf, chooser, takeTool, showPanel }) {
    super(config);
    Object.assign(this, { schemas, colours, chooser, takeTool, showPanel, root: byId("maker") });
    this.turnTo = tabs(byId("chapters"), (name) => {
      shelf.write("chapter", (this.#chapter = name));
      if (!this.#shown) return;
      fill(this.root).scrollTop = 0;
      this.#effectsInView.clear();
      showPanel("maker");
      this.#offerTool();
      this.#draw();
    });
    this.turnTo(shelf.read("chapter"));
    config.addEventListener("opened", () => {
      this.#shown = null;
      this.turnTo("board");
    });
    config.watch(() => this.#draw());
  }

  #draw() {
    const { sketch, busy, settled, offline } = this.config;
    if (!sketch || busy || !(settled || offline)) return;
    const shown = chapterKeys(sketch).length > 0;
    byId("draw").classList.toggle("own", shown);
    byId("chapters").hidden = byId("maker-tab").hidden = !shown;
    if (shown !== this.#shown) {
      if (shown || !this.root.hidden) this.showPanel(shown ? "maker" : "source");
      if (shown) this.#offerTool();
    }
    this.#shown = shown;
    if (!shown) return;
    for (const tab of byId("chapters").children) {
      tab.classList.toggle("faulty", this.faults(...KEYS[tab.dataset.name].map((name) => [name])).length > 0);
    }
    const next = byId("chapters").querySelector("[aria-selected=true] + button");
    const onclick = () => (next ? this.turnTo(next.dataset.name) : byId("play-tab").click());
    const onward = button({ class: "primary onward", onclick }, next ? `Next: ${next.textContent}` : "Play it!", icon("forward"));
    morph(this.root, this[this.#chapter](), onward);
  }

  #offerTool() {
    const [token] = this.steps(["tokens"]);
    const tools = { board: this.#hasTrack && "board.track", tokens: token && keyName(["tokens", token, "cells"]) };
    this.takeTool(tools[this.#chapter]);
  }

  get #hasTrack() {
    return this.sketch.board.tracks.length > 0;
  }

  get #luckKey() {
    return [this.isGiven(["spinner"]) ? "spinner" : "die"];
  }

  get #faces() {
    return this.value(this.#luckKey) ?? [];
  }

  #schema(...key) {
    return key.reduce((schema, step) => schema.properties[step], this.schemas[this.sketch.game]);
  }

  #hasRoom(name) {
    const schema = this.#schema(name);
    return this.steps([name]).length < (schema.maxItems ?? schema.maxProperties);
  }

  #toolPicture(id) {
    const name = this.sketch.tools.find((tool) => tool.id === id)?.picture;
    return name ? picture(this.sketch.pictures[name]) : icon("picture");
  }

  /** Shows a thing's picture, and changes it. `renaming(name)` gives the edits for a name that follows the picture. */
  #pictureButton(label, face, key, ideas, renaming = () => []) {
    const editFor = (art, isIcon) =>
      this.several(() => {
        const old = this.value([...key, "art"]);
        const isNamedByHand = old && nounFor(old) !== label;
        return [this.setting([...key, "art"], art), isIcon && !isNamedByHand && renaming(nounFor(art))];
      })();
    const onclick = () => this.chooser.open(`A picture for ${label}`, ideas, editFor);
    return button({ class: "portrait", "aria-label": `Picture of ${label}`, title: "Choose a picture", onclick }, face, icon("draw"));
  }

  #nameBox(label, key, renaming) {
    const name = this.resolve(key).at(-1);
    const changed = (words) => words && this.edit(() => [renaming(words)]);
    return this.text(label, key, { value: name, changed, maxlength: LONGEST_NAME });
  }

  board() {
    const drawAnew = async () => {
      await this.edit(() => [this.setting(["board", "track"], null)]);
      this.takeTool("board.track");
    };
    return [
      el("label", { class: "labelled" }, "What is your game called?", this.text("Title", ["title"], { class: "title" })),
      intro(
        this.#hasTrack
          ? "Put a finger on the start, and draw your own track to the finish. Columns and Rows change the board’s size."
          : "Columns and Rows change the board’s size. Paint holes and blocks with a finger, or draw a track for a race.",
      ),
      this.value(["board", "track"])
        ? adder("Rub out the track", drawAnew, "close")
        : adder("Draw a track", () => this.takeTool("board.track"), "track"),
      this.faultNotes(["title"], ["board"]),
    ];
  }

  players() {
    const seats = this.steps(["players"]);
    const player = (seat) => {
      const key = ["players", seat];
      const { name, colour } = this.value(key) ?? {};
      const swatch = (word) => {
        const onclick = () => this.edit(() => [this.setting([...key, "colour"], word), name === colour && this.setting([...key, "name"], word)]);
        const taken = seats.some((other) => other !== seat && this.value(["players", other, "colour"]) === word);
        const attributes = { "aria-label": word, title: word, "aria-pressed": String(word === colour), disabled: taken };
        return button({ class: "paint", "--colour": this.colours[word], onclick, ...attributes });
      };
      const face = this.#toolPicture(keyName([...key, "pieces", this.steps(["pieces"])[0]]));
      const facings = { north: "Up", south: "Down", east: "Right", west: "Left" };
      return item(
        `Player ${seat + 1}`,
        key,
        row(
          this.#pictureButton(name, face, key, IDEAS.figure),
          this.text(`Name of player ${seat + 1}`, [...key, "name"]),
          seats.length > 1 && this.remover(`player ${seat + 1}`, key),
        ),
        el("div", { class: "paints" }, COLOURS.map(swatch)),
        this.faultNotes(key),
        !this.#hasTrack && more(this.choice("Ahead is", [...key, "facing"], facings, { usual: Object.keys(facings)[seat] })),
      );
    };
    const add = () => this.#add("players", () => [{ action: "add", key: ["players"] }]);
    return [seats.map(player), this.#hasRoom("players") && adder("Add a player", add), this.#ownFaults("players")];
  }

  /** Those of a whole list, and not of one entry. */
  #ownFaults(name) {
    return this.config.draft.faults.some(({ key }) => key === name) && this.faultNotes([name]);
  }

  async #add(name, edits, tool) {
    await this.edit(edits);
    this.#arrive(name, tool);
  }

  /** Bring the newest entry of a list into view, with its tool in hand. */
  #arrive(name, tool) {
    const newest = [...this.root.querySelectorAll(":scope > .item")].at(-1);
    newest?.querySelector("button, textarea").focus({ preventScroll: true });
    newest?.scrollIntoView({ block: "nearest" });
    if (tool) this.takeTool(keyName(tool(this.steps([name]).at(-1))));
  }

  pieces() {
    const editFor = (art) => {
      const name = unusedName(nounFor(art), this.steps(["pieces"]));
      return this.setting(["pieces", name], { art, moves: [this.#hasTrack && this.#faces.length ? READY_MADE[0][1] : { step: 1 }] });
    };
    const arrive = () => this.#arrive("pieces", (name) => ["players", 0, "pieces", name]);
    const add = () => this.chooser.open("A new kind of piece", IDEAS.figure, editFor, arrive);
    return [
      this.steps(["pieces"]).map((name, place) => this.#kind(name, ["pieces", nth(place)])),
      this.#hasRoom("pieces") && adder("Add a kind of piece", add),
      this.#ownFaults("pieces"),
    ];
  }

  /** Each key that names this kind: the players' pieces and reserves, and what other kinds become. */
  #mentions(key) {
    const name = this.resolve(key).at(-1);
    const held = this.steps(["players"]).flatMap((seat) => ["pieces", "reserve"].map((place) => ["players", seat, place, name]));
    const becoming = this.steps(["pieces"]).map((kind) => ["pieces", kind, "becomes"]);
    return { held: held.filter((each) => this.isGiven(each)), becoming: becoming.filter((each) => this.value(each) === name) };
  }

  #kind(name, key) {
    const renaming = (words) => {
      const others = this.steps(["pieces"]).filter((kind) => kind !== this.resolve(key)[1]);
      const newName = unusedName(words, others);
      const { held, becoming } = this.#mentions(key);
      const renames = [...held, this.resolve(key)].map((each) => ({ action: "rename", key: each, name: newName }));
      return [becoming.map((each) => this.setting(each, newName)), renames];
    };
    const removal = () => [...Object.values(this.#mentions(key)).flat(), key].map((each) => this.setting(each, null));
    const moves = this.steps(["pieces", name, "moves"]);
    const kinds = this.steps(["pieces"]).filter((kind) => kind !== name);
    const reserve = (seat) => {
      const set = (change) =>
        this.edit(() => {
          const [counts, kind] = [reserveOf(this.sketch.values, seat), this.resolve(key)[1]];
          return [this.setting(["players", seat, "reserve"], { ...counts, [kind]: change(counts[kind]) })];
        });
      const options = { least: 0, most: 99, usual: reserveOf(this.sketch.values, seat)[name] ?? 0, set };
      return this.number(`For ${this.value(["players", seat, "name"])}`, ["players", seat, "reserve", name], options);
    };
    const becomes = { "": "Nothing", ...Object.fromEntries(kinds.map((kind) => [kind, kind])) };
    return item(
      name,
      key,
      row(
        this.#pictureButton(name, this.#toolPicture(keyName(["players", 0, "pieces", name])), key, IDEAS.figure, renaming),
        this.#nameBox(`Name of piece ${key[1].place + 1}`, key, renaming),
        kinds.length > 0 && this.remover(name, key, removal),
      ),
      moves.map((index) => this.#move([...key, "moves", index])),
      this.faultNotes(key),
      adder("Add a move", () => this.#chooseMove((move) => ({ action: "add", key: this.resolve([...key, "moves"]), value: move }))),
      group("Waiting off the board", this.steps(["players"]).map(reserve)),
      more(
        this.choice("Shape", [...key, "form"], { "": "Automatic", figure: "A figure", disc: "A disc" }, { usual: "" }),
        kinds.length > 0 && this.choice("In the goal it becomes", [...key, "becomes"], becomes, { usual: "" }),
      ),
    );
  }

  /** A move that needs a die brings one. */
  #withDie(value) {
    return value === "roll" && !this.#faces.length && this.setting(["die"], PLAIN_DIE);
  }

  #chooseMove(editFor) {
    const offer = ([words, move]) => {
      const onclick = async () => {
        byId("moves").close();
        await this.edit(() => [this.#withDie(move[verbOf(move)]), editFor(move)]);
        if (move.track && !this.#hasTrack) this.takeTool("board.track");
      };
      return button({ onclick }, diagram(move), el("b", {}, words));
    };
    fill(byId("moves").lastElementChild, READY_MADE.map(offer));
    byId("moves").showModal();
  }

  #move(key) {
    const move = this.value(key) ?? {};
    const verb = verbOf(move);
    const on = (...verbs) => verbs.includes(verb);
    const setDistance = (value) => this.edit(() => [this.#withDie(value), this.setting([...key, verb], value)]);
    const distance = group(
      "How far",
      toggle("By the die", move[verb] === "roll", () => setDistance("roll")),
      on("step") && toggle("Any", move[verb] === "any", () => setDistance("any")),
      typeof move[verb] === "number"
        ? this.number("Spaces", [...key, verb], { most: 25 })
        : toggle("A number", false, () => setDistance(1)),
    );
    const direction = ([word, [words]]) => {
      const chosen = directionsOf(move);
      const wanted = chosen.includes(word) ? chosen.filter((other) => other !== word) : [...chosen, word];
      return toggle(words, chosen.includes(word), () => wanted.length && this.update([...key, "towards"], () => towardsFor(wanted), "any"));
    };
    const setOnto = (change) =>
      this.edit(() => [change() !== "any" && this.setting([...key, "steals"], null), this.setting([...key, "onto"], change() === "empty" ? null : change())]);
    const onto = { empty: "No entry", any: "Share it", either: "Catch them", rival: "Only to catch" };
    const face = (shown) => {
      const when = move.when ?? [];
      const wanted = when.includes(shown) ? when.filter((other) => other !== shown) : [...when, shown];
      return toggle(String(shown), when.includes(shown), () => this.update([...key, "when"], () => (wanted.length ? wanted : null)));
    };
    const faces = [...new Set(this.#faces)].filter((shown) => shown !== "clock");
    const change = () => this.#chooseMove((other) => this.setting(key, other));
    const label = `move ${key.at(-1) + 1}`;
    return el(
      "div",
      { class: "move", role: "group", "aria-label": label },
      row(
        button({ class: "portrait", "aria-label": `Change ${label}`, title: "Choose another move", onclick: change }, diagram(move), icon("draw")),
        el("b", {}, inWords(move)),
        this.remover(label, key),
      ),
      on("step", "walk", "leap", "track") && this.choice("If someone is on the space", [...key, "onto"], onto, { usual: "empty", set: setOnto }),
      move.onto === "any" && this.number("Points stolen", [...key, "steals"], { least: 0, most: 99, usual: 0 }),
      more(
        on("step", "walk", "track") && distance,
        on("step", "walk", "leap", "jump") && group("Which way", Object.entries(DIRECTIONS).map(direction)),
        on("track") && this.choice("Past the finish", [...key, "overshoot"], { stop: "Stop", exact: "No move", bounce: "Bounce" }, { usual: "stop" }),
        group(
          "Also",
          on("step") && this.switch("Over anything", [...key, "over"]),
          on("jump") && [this.switch("Takes the piece", [...key, "takes"]), this.switch("Jumps on", [...key, "chain"])],
          this.switch("Flips rivals", [...key, "flips"]),
          this.switch("Must, if it can", [...key, "must"]),
        ),
        faces.length > 0 && group("Only on these faces", faces.map(face)),
      ),
    );
  }

  #placer(key) {
    const id = keyName(this.resolve([...key, "cells"]));
    const count = this.value([...key, "cells"])?.length ?? 0;
    return row(el("span", { class: "quiet" }, `${count} on the board`), adder("Put down more", () => this.takeTool(id), "move"));
  }

  tokens() {
    const token = (name, place) => {
      const key = ["tokens", nth(place)];
      const others = () => this.steps(["tokens"]).filter((_, other) => other !== place);
      const renaming = (words) => ({ action: "rename", key: this.resolve(key), name: unusedName(words, others()) });
      const removal = () => (others().length ? [this.setting(key, null)] : [this.#ending({ tokens: null }), this.setting(["tokens"], null)]);
      return item(
        name,
        key,
        row(
          this.#pictureButton(name, this.#toolPicture(keyName(["tokens", name, "cells"])), key, IDEAS.thing, renaming),
          this.#nameBox(`Name of treasure ${place + 1}`, key, renaming),
          this.remover(name, key, removal),
        ),
        this.number("Points for each", [...key, "points"], { least: -99, most: 99, usual: 1 }),
        this.#placer(key),
        this.faultNotes(key),
      );
    };
    const editFor = (art) => this.setting(["tokens", unusedName(nounFor(art), this.steps(["tokens"]))], { art, cells: [freeCells(this.sketch)[0]] });
    const arrive = () => this.#arrive("tokens", (name) => ["tokens", name, "cells"]);
    return [
      intro("Whoever lands on treasure picks it up. Tap spaces to put it down, and tap again to take it away."),
      this.steps(["tokens"]).map(token),
      this.#hasRoom("tokens") && adder("Add treasure", () => this.chooser.open("What is the treasure?", IDEAS.thing, editFor, arrive)),
      this.#ownFaults("tokens"),
    ];
  }

  /** The buttons that add a space or a card, for each effect that this game can have. */
  #effectButtons(heading, isOffered, add) {
    const fits = ({ forward, clock }) => (!forward || this.#hasTrack) && (!clock || this.isGiven(["clock"]));
    const offer = (effect) => adder(effect[0], () => add(effect), effect[1]);
    const offers = EFFECTS.filter((effect) => fits(effect[2]) && isOffered(effect));
    return el("div", { class: "offers", role: "group", "aria-label": heading }, el("h3", {}, heading), offers.map(offer));
  }

  /** What it does now is in view, and the rest is under More. */
  #effects(key, isSpace) {
    const now = this.value(key) ?? {};
    // A child reads "3 spaces back" more easily than "−3 spaces forward".
    const amount = (name, most, ...labels) => {
      const sign = now[name] < 0 ? -1 : 1;
      const step = (by) => this.update([...key, name], (old = 0) => old + by * sign, 0);
      return stepper(labels[Number(sign < 0)], Math.abs(now[name] ?? 0), most, step, { least: -1, key: name });
    };
    const controls = [
      [now.forward, this.#hasTrack && !now.to && amount("forward", 99, "Spaces forward", "Spaces back")],
      [now.points, amount("points", 99, "Points won", "Points lost")],
      [now.clock, this.isGiven(["clock"]) && amount("clock", 40, "Ticks forward", "Ticks back")],
      [now.turn, this.choice("Next turn", [...key, "turn"], { "": "As usual", again: "Go again", miss: "Miss a turn" }, { usual: "" })],
      [now.draw, this.switch("Draw a card", [...key, "draw"], "cards")],
      [now.safe, isSpace && this.switch("Stay safe", [...key, "safe"], "shield")],
    ];
    // A control stays where it is while it is stepped through zero.
    const inView = this.#effectsInView;
    const isInView = ([value], place) => (value ? inView.add(`${keyName(key)} ${place}`) : inView.has(`${keyName(key)} ${place}`));
    const target = isSpace && now.to !== "twin" && adder(`Leads to ${now.to}`, () => this.takeTool(keyName([...key, "to"])), "track");
    return [
      now.to && (target || el("span", { class: "quiet" }, `Leads to ${now.to}`)),
      controls.filter(isInView).map(([, control]) => control),
      more(controls.filter((control, place) => !isInView(control, place)).map(([, control]) => control)),
    ];
  }

  #newSpace([, , effects, name]) {
    return newSpace(this.sketch, name, effects);
  }

  #newCard([, , effects, , text]) {
    return { action: "add", key: ["cards"], value: { text, ...effects } };
  }

  spaces() {
    const space = (index) => {
      const key = ["spaces", index];
      const name = this.value([...key, "name"]) || "this space";
      return item(
        `Special space ${index + 1}`,
        key,
        row(
          this.#pictureButton(name, this.#toolPicture(keyName([...key, "cells"])), key, IDEAS.thing),
          this.text(`Name of special space ${index + 1}`, [...key, "name"]),
          this.remover(`special space ${index + 1}`, key),
        ),
        this.#placer(key),
        this.#effects(key, true),
        this.faultNotes(key),
      );
    };
    const firstCard = () => !this.steps(["cards"]).length && this.#newCard(EFFECTS[this.#hasTrack ? 3 : 1]);
    const add = (effect) =>
      this.#add("spaces", () => [effect[2].draw && firstCard(), this.#newSpace(effect)], (index) => ["spaces", index, "cells"]);
    return [
      this.steps(["spaces"]).map(space),
      this.#hasRoom("spaces") && this.#effectButtons("Add a space where you…", () => true, add),
      this.#ownFaults("spaces"),
    ];
  }

  cards() {
    const card = (index) => {
      const key = ["cards", index];
      return item(
        `Card ${index + 1}`,
        key,
        row(
          this.text(`Text of card ${index + 1}`, [...key, "text"], { tag: "textarea", class: "playing-card", rows: 2, maxlength: 200 }),
          this.remover(`card ${index + 1}`, key),
        ),
        this.number("Copies", [...key, "count"], { most: 100, usual: 1 }),
        this.#effects(key, false),
        this.faultNotes(key),
      );
    };
    const isDrawn = () => (this.value(["spaces"]) ?? []).some((space) => space.draw);
    const drawing = EFFECTS.find(([, , effects]) => effects.draw);
    const add = (effect) => this.#add("cards", () => [this.#newCard(effect), !isDrawn() && this.#newSpace(drawing)]);
    return [
      intro("Write what each card says. Whoever lands on a card space draws one."),
      this.steps(["cards"]).map(card),
      this.#hasRoom("cards") && this.#effectButtons("Add a card that makes you…", (effect) => effect[4], add),
      this.#ownFaults("cards"),
    ];
  }

  luck() {
    const key = this.#luckKey;
    const clock = this.value(["clock"]);
    const setFaces = (change) => {
      const faces = change(this.#faces);
      return this.setting(this.#luckKey, faces.length ? faces : null);
    };
    const faceButton = (label, face, attributes) => button({ class: "face", "aria-label": label, title: label, ...attributes }, faceSign(face));
    const present = (face, index) => {
      const onclick = () => this.edit(() => [this.#faces[index] === face && setFaces((faces) => faces.toSpliced(index, 1))]);
      return faceButton(`Remove the face ${face}`, face, { onclick });
    };
    const offered = (face) => {
      const onclick = () => this.edit(() => [setFaces((faces) => [...faces, face].slice(0, this.#schema("die").maxItems))]);
      return faceButton(`Add a face ${face}`, face, { onclick, "data-repeats": true });
    };
    const becomes = (change) => this.edit(() => [change() !== key[0] && [this.setting([change()], this.#faces), this.setting(key, null)]]);
    const shape = (value, words) => toggle(words, key[0] === value, () => becomes(() => value));
    const newClock = (art) =>
      this.several(() => [
        this.setting(["clock"], { name: unusedName(nounFor(art), []), art, ticks: 6 }),
        this.#faces.length > 0 && setFaces((faces) => [...faces, "clock"]),
      ])();
    const noClock = () => [setFaces((faces) => faces.filter((face) => face !== "clock")), this.setting(["clock"], null)];
    const renaming = (words) => this.setting(["clock", "name"], unusedName(words, []));
    const clockPicture = () => picture(this.sketch.pictures[this.sketch.board.clock.picture]);
    return [
      item(
        "The die",
        key,
        this.#faces.length
          ? group(`Your ${key[0]}. Tap a face to take it off.`, this.#faces.map(present))
          : intro("Your game has no die, so there is no luck in it."),
        el("div", { class: "spare" }, group("Add a face", [...PLAIN_DIE, 0, ...(clock ? ["clock"] : [])].map(offered))),
        this.#faces.length > 0 && more(group("Make it", shape("die", "A die"), shape("spinner", "A spinner"))),
        this.faultNotes(["die"], ["spinner"]),
      ),
      clock
        ? item(
            "The clock",
            ["clock"],
            row(
              this.#pictureButton(clock.name, clockPicture(), ["clock"], IDEAS.clock, renaming),
              this.text("Name of the clock", ["clock", "name"]),
              this.remover("the clock", ["clock"], noClock),
            ),
            this.number("Ticks", ["clock", "ticks"], { most: this.#schema("clock", "ticks").maximum }),
            intro("It ticks when the die shows the clock. At the last tick, nobody wins."),
            this.faultNotes(["clock"]),
          )
        : adder("Add a clock to race against", () => this.chooser.open("What are you racing against?", IDEAS.clock, newClock), "clock"),
    ];
  }

  /** The whole of `end` is set, since an `end` that is not written means more than its defaults. */
  #ending(changes) {
    const end = Object.entries({ ...this.value(["end"]), ...changes });
    return this.setting(["end"], Object.fromEntries(end.filter(([name, value]) => value != null && value !== USUAL_END[name])));
  }

  end() {
    const end = this.value(["end"]) ?? {};
    const bound = (name) => ({
      usual: USUAL_END[name],
      set: (change) => this.edit(() => [this.#ending({ [name]: change(this.value(["end", name])) })]),
    });
    const number = (label, name) => {
      const { minimum: least, maximum: most } = this.#schema("end", name);
      return this.number(label, ["end", name], { least, most, ...bound(name) });
    };
    const details = {
      reach: () => this.choice("Reaching the goal with", ["end", "reach"], { one: "One piece", all: "All their pieces" }, bound("reach")),
      line: () => number("In a row", "line"),
      points: () => number("Points needed", "points"),
      quiet: () => number("Turns with no catch", "quiet"),
    };
    const isOn = (name) => end[name] != null && end[name] !== USUAL_END[name];
    const ending = ([words, sign, name, first]) => {
      return toggle(words, isOn(name), () => bound(name).set(() => (isOn(name) ? null : first)), sign);
    };
    const winners = { finisher: "Whoever ends it", points: "Most points", pieces: "Most pieces" };
    return [
      el("div", { class: "offers", role: "group", "aria-label": "The game ends when" }, el("h3", {}, "The game ends when someone…"), ENDINGS.map(ending)),
      Object.keys(details).filter(isOn).map((name) => details[name]()),
      this.faultNotes(["end"]),
      item(
        "The winner",
        ["end"],
        this.choice("Who wins?", ["end", "winner"], winners, bound("winner")),
        end.winner === "points" && number("Points for ending it", "bonus"),
        toggle("We all win or lose together", Boolean(end.together), () => bound("together").set((old) => !old), "people"),
        more(this.choice("A piece that is caught", ["rules", "taken"], { out: "Is out", reserve: "Starts again" }, { usual: "out" })),
      ),
    ];
  }
}

/** A player who is given no pieces has one of the first kind. */
export function reserveOf({ players, pieces = {} }, seat) {
  const { pieces: placed = {}, reserve = {} } = players[seat] ?? {};
  const [first] = Object.keys(pieces);
  return Object.keys({ ...placed, ...reserve }).length || !first ? reserve : { [first]: 1 };
}
