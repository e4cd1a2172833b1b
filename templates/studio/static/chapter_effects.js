// The chapters of special spaces and of cards, which have the same effects.

import { Chapter, intro, row } from "./chapter.js";
import { IDEAS } from "./chooser.js";
import { adder, item, more } from "./controls.js";
import { el } from "./dom.js";
import { stepper } from "./inputs.js";
import { keyName } from "./keys.js";
import { newSpace } from "./spaces.js";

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

export class EffectChapters extends Chapter {
  #effectsInView = new Set();

  /** The buttons that add a space or a card, for each effect that this game can have. */
  #effectButtons(heading, isOffered, add) {
    const fits = ({ forward, clock }) => (!forward || this.hasTrack) && (!clock || this.isGiven(["clock"]));
    const offer = (effect) => adder(effect[0], () => add(effect), effect[1]);
    const offers = EFFECTS.filter((effect) => fits(effect[2]) && isOffered(effect));
    return el(
      "div",
      { class: "offers", role: "group", "aria-label": heading },
      el("h3", {}, heading),
      offers.map(offer),
    );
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
      [now.forward, this.hasTrack && !now.to && amount("forward", 99, "Spaces forward", "Spaces back")],
      [now.points, amount("points", 99, "Points won", "Points lost")],
      [now.clock, this.isGiven(["clock"]) && amount("clock", 40, "Ticks forward", "Ticks back")],
      [
        now.turn,
        this.choice(
          "Next turn",
          [...key, "turn"],
          { "": "As usual", again: "Go again", miss: "Miss a turn" },
          { usual: "" },
        ),
      ],
      [now.draw, this.switch("Draw a card", [...key, "draw"], "cards")],
      [now.safe, isSpace && this.switch("Stay safe", [...key, "safe"], "shield")],
    ];
    // A control stays where it is while it is stepped through zero.
    const inView = this.#effectsInView;
    const isInView = ([value], place) =>
      value ? inView.add(`${keyName(key)} ${place}`) : inView.has(`${keyName(key)} ${place}`);
    const target =
      isSpace &&
      now.to !== "twin" &&
      adder(`Leads to ${now.to}`, () => this.takeTool(keyName([...key, "to"])), "track");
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
          this.pictureButton(name, this.toolPicture(keyName([...key, "cells"])), key, IDEAS.thing),
          this.text(`Name of special space ${index + 1}`, [...key, "name"]),
          this.remover(`special space ${index + 1}`, key),
        ),
        this.placer(key),
        this.#effects(key, true),
        this.faultNotes(key),
      );
    };
    const firstCard = () => !this.steps(["cards"]).length && this.#newCard(EFFECTS[this.hasTrack ? 3 : 1]);
    const add = (effect) =>
      this.add(
        "spaces",
        () => [effect[2].draw && firstCard(), this.#newSpace(effect)],
        (index) => ["spaces", index, "cells"],
      );
    return [
      this.steps(["spaces"]).map(space),
      this.hasRoom("spaces") && this.#effectButtons("Add a space where you…", () => true, add),
      this.ownFaults("spaces"),
    ];
  }

  cards() {
    const card = (index) => {
      const key = ["cards", index];
      return item(
        `Card ${index + 1}`,
        key,
        row(
          this.text(`Text of card ${index + 1}`, [...key, "text"], {
            tag: "textarea",
            class: "playing-card",
            rows: 2,
            maxlength: 200,
          }),
          this.remover(`card ${index + 1}`, key),
        ),
        this.number("Copies", [...key, "count"], { most: 100, usual: 1 }),
        this.#effects(key, false),
        this.faultNotes(key),
      );
    };
    const isDrawn = () => (this.value(["spaces"]) ?? []).some((space) => space.draw);
    const drawing = EFFECTS.find(([, , effects]) => effects.draw);
    const add = (effect) => this.add("cards", () => [this.#newCard(effect), !isDrawn() && this.#newSpace(drawing)]);
    return [
      intro("Write what each card says. Whoever lands on a card space draws one."),
      this.steps(["cards"]).map(card),
      this.hasRoom("cards") && this.#effectButtons("Add a card that makes you…", (effect) => effect[4], add),
      this.ownFaults("cards"),
    ];
  }
}
