// The chapters of the board, the players, the treasure, the die and the ending.

import { Chapter, PLAIN_DIE, USUAL_END, intro, nounFor, row } from "./chapter.js";
import { IDEAS } from "./chooser.js";
import { adder, group, item, more, nth, toggle } from "./controls.js";
import { button, el, icon, picture, svg } from "./dom.js";
import { keyName, unusedName } from "./keys.js";
import { freeCells } from "./spaces.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const COLOURS = ["Red", "Orange", "Yellow", "Green", "Blue", "Purple", "Pink", "Brown", "Black", "White"];

const ENDINGS = [
  ["Reaches the goal", "flag", "reach", "one"],
  ["Makes a line", "line", "line", 3],
  ["Has enough points", "star", "points", 5],
  ["Takes the last treasure", "gem", "tokens", "gone"],
  ["Cannot move", "wait", "stuck", "loses"],
  ["Catches nothing for long", "clock", "quiet", 40],
];

function faceSign(face) {
  if (face === "clock") return icon("clock");
  if (!PIPS[face]?.length) return el("b", {}, String(face));
  const pip = (place) => svg("circle", { cx: (place % 3) - 1, cy: Math.floor(place / 3) - 1, r: 0.36 });
  return svg("svg", { viewBox: "-1.6 -1.6 3.2 3.2", "aria-hidden": "true" }, PIPS[face].map(pip));
}

export class BasicChapters extends Chapter {
  board() {
    const drawAnew = async () => {
      await this.edit(() => [this.setting(["board", "track"], null)]);
      this.takeTool("board.track");
    };
    return [
      el(
        "label",
        { class: "labelled" },
        "What is your game called?",
        this.text("Title", ["title"], { class: "title" }),
      ),
      intro(
        this.hasTrack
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
        const onclick = () =>
          this.edit(() => [
            this.setting([...key, "colour"], word),
            name === colour && this.setting([...key, "name"], word),
          ]);
        const taken = seats.some((other) => other !== seat && this.value(["players", other, "colour"]) === word);
        const attributes = {
          "aria-label": word,
          title: word,
          "aria-pressed": String(word === colour),
          disabled: taken,
        };
        return button({ class: "paint", "--colour": this.colours[word], onclick, ...attributes });
      };
      const face = this.toolPicture(keyName([...key, "pieces", this.steps(["pieces"])[0]]));
      const facings = { north: "Up", south: "Down", east: "Right", west: "Left" };
      return item(
        `Player ${seat + 1}`,
        key,
        row(
          this.pictureButton(name, face, key, IDEAS.figure),
          this.text(`Name of player ${seat + 1}`, [...key, "name"]),
          seats.length > 1 && this.remover(`player ${seat + 1}`, key),
        ),
        el("div", { class: "paints" }, COLOURS.map(swatch)),
        this.faultNotes(key),
        !this.hasTrack &&
          more(this.choice("Ahead is", [...key, "facing"], facings, { usual: Object.keys(facings)[seat] })),
      );
    };
    const add = () => this.add("players", () => [{ action: "add", key: ["players"] }]);
    return [seats.map(player), this.hasRoom("players") && adder("Add a player", add), this.ownFaults("players")];
  }

  tokens() {
    const token = (name, place) => {
      const key = ["tokens", nth(place)];
      const others = () => this.steps(["tokens"]).filter((_, other) => other !== place);
      const renaming = (words) => ({ action: "rename", key: this.resolve(key), name: unusedName(words, others()) });
      const removal = () =>
        others().length ? [this.setting(key, null)] : [this.ending({ tokens: null }), this.setting(["tokens"], null)];
      return item(
        name,
        key,
        row(
          this.pictureButton(name, this.toolPicture(keyName(["tokens", name, "cells"])), key, IDEAS.thing, renaming),
          this.nameBox(`Name of treasure ${place + 1}`, key, renaming),
          this.remover(name, key, removal),
        ),
        this.number("Points for each", [...key, "points"], { least: -99, most: 99, usual: 1 }),
        this.placer(key),
        this.faultNotes(key),
      );
    };
    const editFor = (art) =>
      this.setting(["tokens", unusedName(nounFor(art), this.steps(["tokens"]))], {
        art,
        cells: [freeCells(this.sketch)[0]],
      });
    const arrive = () => this.arrive("tokens", (name) => ["tokens", name, "cells"]);
    return [
      intro("Whoever lands on treasure picks it up. Tap spaces to put it down, and tap again to take it away."),
      this.steps(["tokens"]).map(token),
      this.hasRoom("tokens") &&
        adder("Add treasure", () => this.chooser.open("What is the treasure?", IDEAS.thing, editFor, arrive)),
      this.ownFaults("tokens"),
    ];
  }

  luck() {
    const key = this.luckKey;
    const clock = this.value(["clock"]);
    const setFaces = (change) => {
      const faces = change(this.faces);
      return this.setting(this.luckKey, faces.length ? faces : null);
    };
    const faceButton = (label, face, attributes) =>
      button({ class: "face", "aria-label": label, title: label, ...attributes }, faceSign(face));
    const present = (face, index) => {
      const onclick = () =>
        this.edit(() => [this.faces[index] === face && setFaces((faces) => faces.toSpliced(index, 1))]);
      return faceButton(`Remove the face ${face}`, face, { onclick });
    };
    const offered = (face) => {
      const onclick = () =>
        this.edit(() => [setFaces((faces) => [...faces, face].slice(0, this.schema("die").maxItems))]);
      return faceButton(`Add a face ${face}`, face, { onclick, "data-repeats": true });
    };
    const becomes = (change) =>
      this.edit(() => [change() !== key[0] && [this.setting([change()], this.faces), this.setting(key, null)]]);
    const shape = (value, words) => toggle(words, key[0] === value, () => becomes(() => value));
    const newClock = (art) =>
      this.several(() => [
        this.setting(["clock"], { name: unusedName(nounFor(art), []), art, ticks: 6 }),
        this.faces.length > 0 && setFaces((faces) => [...faces, "clock"]),
      ])();
    const noClock = () => [
      setFaces((faces) => faces.filter((face) => face !== "clock")),
      this.setting(["clock"], null),
    ];
    const renaming = (words) => this.setting(["clock", "name"], unusedName(words, []));
    const clockPicture = () => picture(this.sketch.pictures[this.sketch.board.clock.picture]);
    return [
      item(
        "The die",
        key,
        this.faces.length
          ? group(`Your ${key[0]}. Tap a face to take it off.`, this.faces.map(present))
          : intro("Your game has no die, so there is no luck in it."),
        el("div", { class: "spare" }, group("Add a face", [...PLAIN_DIE, 0, ...(clock ? ["clock"] : [])].map(offered))),
        this.faces.length > 0 && more(group("Make it", shape("die", "A die"), shape("spinner", "A spinner"))),
        this.faultNotes(["die"], ["spinner"]),
      ),
      clock
        ? item(
            "The clock",
            ["clock"],
            row(
              this.pictureButton(clock.name, clockPicture(), ["clock"], IDEAS.clock, renaming),
              this.text("Name of the clock", ["clock", "name"]),
              this.remover("the clock", ["clock"], noClock),
            ),
            this.number("Ticks", ["clock", "ticks"], { most: this.schema("clock", "ticks").maximum }),
            intro("It ticks when the die shows the clock. At the last tick, nobody wins."),
            this.faultNotes(["clock"]),
          )
        : adder(
            "Add a clock to race against",
            () => this.chooser.open("What are you racing against?", IDEAS.clock, newClock),
            "clock",
          ),
    ];
  }

  end() {
    const end = this.value(["end"]) ?? {};
    const bound = (name) => ({
      usual: USUAL_END[name],
      set: (change) => this.edit(() => [this.ending({ [name]: change(this.value(["end", name])) })]),
    });
    const number = (label, name) => {
      const { minimum: least, maximum: most } = this.schema("end", name);
      return this.number(label, ["end", name], { least, most, ...bound(name) });
    };
    const details = {
      reach: () =>
        this.choice(
          "Reaching the goal with",
          ["end", "reach"],
          { one: "One piece", all: "All their pieces" },
          bound("reach"),
        ),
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
      el(
        "div",
        { class: "offers", role: "group", "aria-label": "The game ends when" },
        el("h3", {}, "The game ends when someone…"),
        ENDINGS.map(ending),
      ),
      Object.keys(details)
        .filter(isOn)
        .map((name) => details[name]()),
      this.faultNotes(["end"]),
      item(
        "The winner",
        ["end"],
        this.choice("Who wins?", ["end", "winner"], winners, bound("winner")),
        end.winner === "points" && number("Points for ending it", "bonus"),
        toggle(
          "We all win or lose together",
          Boolean(end.together),
          () => bound("together").set((old) => !old),
          "people",
        ),
        more(
          this.choice(
            "A piece that is caught",
            ["rules", "taken"],
            { out: "Is out", reserve: "Starts again" },
            { usual: "out" },
          ),
        ),
      ),
    ];
  }
}
