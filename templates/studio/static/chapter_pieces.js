// The chapter of the kinds of piece, and their moves.

import { Chapter, PLAIN_DIE, nounFor, reserveOf, row } from "./chapter.js";
import { IDEAS } from "./chooser.js";
import { adder, group, item, more, nth, toggle } from "./controls.js";
import { button, byId, el, fill, icon } from "./dom.js";
import { keyName, unusedName } from "./keys.js";
import { DIRECTIONS, READY_MADE, diagram, directionsOf, inWords, towardsFor, verbOf } from "./moves.js";

export class PieceChapter extends Chapter {
  pieces() {
    const editFor = (art) => {
      const name = unusedName(nounFor(art), this.steps(["pieces"]));
      return this.setting(["pieces", name], {
        art,
        moves: [this.hasTrack && this.faces.length ? READY_MADE[0][1] : { step: 1 }],
      });
    };
    const arrive = () => this.arrive("pieces", (name) => ["players", 0, "pieces", name]);
    const add = () => this.chooser.open("A new kind of piece", IDEAS.figure, editFor, arrive);
    return [
      this.steps(["pieces"]).map((name, place) => this.#kind(name, ["pieces", nth(place)])),
      this.hasRoom("pieces") && adder("Add a kind of piece", add),
      this.ownFaults("pieces"),
    ];
  }

  /** Each key that names this kind: the players' pieces and reserves, and what other kinds become. */
  #mentions(key) {
    const name = this.resolve(key).at(-1);
    const held = this.steps(["players"]).flatMap((seat) =>
      ["pieces", "reserve"].map((place) => ["players", seat, place, name]),
    );
    const becoming = this.steps(["pieces"]).map((kind) => ["pieces", kind, "becomes"]);
    return {
      held: held.filter((each) => this.isGiven(each)),
      becoming: becoming.filter((each) => this.value(each) === name),
    };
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
        this.pictureButton(
          name,
          this.toolPicture(keyName(["players", 0, "pieces", name])),
          key,
          IDEAS.figure,
          renaming,
        ),
        this.nameBox(`Name of piece ${key[1].place + 1}`, key, renaming),
        kinds.length > 0 && this.remover(name, key, removal),
      ),
      moves.map((index) => this.#move([...key, "moves", index])),
      this.faultNotes(key),
      adder("Add a move", () =>
        this.#chooseMove((move) => ({ action: "add", key: this.resolve([...key, "moves"]), value: move })),
      ),
      group("Waiting off the board", this.steps(["players"]).map(reserve)),
      more(
        this.choice("Shape", [...key, "form"], { "": "Automatic", figure: "A figure", disc: "A disc" }, { usual: "" }),
        kinds.length > 0 && this.choice("In the goal it becomes", [...key, "becomes"], becomes, { usual: "" }),
      ),
    );
  }

  /** A move that needs a die brings one. */
  #withDie(value) {
    return value === "roll" && !this.faces.length && this.setting(["die"], PLAIN_DIE);
  }

  #chooseMove(editFor) {
    const offer = ([words, move]) => {
      const onclick = async () => {
        byId("moves").close();
        await this.edit(() => [this.#withDie(move[verbOf(move)]), editFor(move)]);
        if (move.track && !this.hasTrack) this.takeTool("board.track");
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
      return toggle(
        words,
        chosen.includes(word),
        () => wanted.length && this.update([...key, "towards"], () => towardsFor(wanted), "any"),
      );
    };
    const setOnto = (change) =>
      this.edit(() => [
        change() !== "any" && this.setting([...key, "steals"], null),
        this.setting([...key, "onto"], change() === "empty" ? null : change()),
      ]);
    const onto = { empty: "No entry", any: "Share it", either: "Catch them", rival: "Only to catch" };
    const face = (shown) => {
      const when = move.when ?? [];
      const wanted = when.includes(shown) ? when.filter((other) => other !== shown) : [...when, shown];
      return toggle(String(shown), when.includes(shown), () =>
        this.update([...key, "when"], () => (wanted.length ? wanted : null)),
      );
    };
    const faces = [...new Set(this.faces)].filter((shown) => shown !== "clock");
    const change = () => this.#chooseMove((other) => this.setting(key, other));
    const label = `move ${key.at(-1) + 1}`;
    return el(
      "div",
      { class: "move", role: "group", "aria-label": label },
      row(
        button(
          { class: "portrait", "aria-label": `Change ${label}`, title: "Choose another move", onclick: change },
          diagram(move),
          icon("draw"),
        ),
        el("b", {}, inWords(move)),
        this.remover(label, key),
      ),
      on("step", "walk", "leap", "track") &&
        this.choice("If someone is on the space", [...key, "onto"], onto, { usual: "empty", set: setOnto }),
      move.onto === "any" && this.number("Points stolen", [...key, "steals"], { least: 0, most: 99, usual: 0 }),
      more(
        on("step", "walk", "track") && distance,
        on("step", "walk", "leap", "jump") && group("Which way", Object.entries(DIRECTIONS).map(direction)),
        on("track") &&
          this.choice(
            "Past the finish",
            [...key, "overshoot"],
            { stop: "Stop", exact: "No move", bounce: "Bounce" },
            { usual: "stop" },
          ),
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
}
