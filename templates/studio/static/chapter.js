// What the chapters of a game of one's own have in common.

import { Controls, adder } from "./controls.js";
import { button, byId, el, icon, picture } from "./dom.js";
import { LONGEST_NAME, keyName } from "./keys.js";

export const PLAIN_DIE = [1, 2, 3, 4, 5, 6];
export const USUAL_END = { stuck: "passes", bonus: 0, winner: "finisher", together: false };

/** What an icon or a file shows, going by its name. */
export const nounFor = (art) => art.replace(/\.\w+$/, "").replaceAll("-", " ");
export const intro = (words) => el("p", { class: "intro" }, words);
export const row = (...children) => el("div", { class: "inline" }, children);

export class Chapter extends Controls {
  constructor(config, shared) {
    super(config);
    Object.assign(this, shared, { root: byId("maker") });
  }

  get hasTrack() {
    return this.sketch.board.tracks.length > 0;
  }

  get luckKey() {
    return [this.isGiven(["spinner"]) ? "spinner" : "die"];
  }

  get faces() {
    return this.value(this.luckKey) ?? [];
  }

  schema(...key) {
    return key.reduce((schema, step) => schema.properties[step], this.schemas[this.sketch.game]);
  }

  hasRoom(name) {
    const schema = this.schema(name);
    return this.steps([name]).length < (schema.maxItems ?? schema.maxProperties);
  }

  toolPicture(id) {
    const name = this.sketch.tools.find((tool) => tool.id === id)?.picture;
    return name ? picture(this.sketch.pictures[name]) : icon("picture");
  }

  /** Shows a thing's picture, and changes it. `renaming(name)` gives the edits for a name that follows the picture. */
  pictureButton(label, face, key, ideas, renaming = () => []) {
    const editFor = (art, isIcon) =>
      this.several(() => {
        const old = this.value([...key, "art"]);
        const isNamedByHand = old && nounFor(old) !== label;
        return [this.setting([...key, "art"], art), isIcon && !isNamedByHand && renaming(nounFor(art))];
      })();
    const onclick = () => this.chooser.open(`A picture for ${label}`, ideas, editFor);
    return button(
      { class: "portrait", "aria-label": `Picture of ${label}`, title: "Choose a picture", onclick },
      face,
      icon("draw"),
    );
  }

  nameBox(label, key, renaming) {
    const name = this.resolve(key).at(-1);
    const changed = (words) => words && this.edit(() => [renaming(words)]);
    return this.text(label, key, { value: name, changed, maxlength: LONGEST_NAME });
  }

  /** Those of a whole list, and not of one entry. */
  ownFaults(name) {
    return this.config.draft.faults.some(({ key }) => key === name) && this.faultNotes([name]);
  }

  async add(name, edits, tool) {
    await this.edit(edits);
    this.arrive(name, tool);
  }

  /** Bring the newest entry of a list into view, with its tool in hand. */
  arrive(name, tool) {
    const newest = [...this.root.querySelectorAll(":scope > .item")].at(-1);
    newest?.querySelector("button, textarea").focus({ preventScroll: true });
    newest?.scrollIntoView({ block: "nearest" });
    if (tool) this.takeTool(keyName(tool(this.steps([name]).at(-1))));
  }

  placer(key) {
    const id = keyName(this.resolve([...key, "cells"]));
    const count = this.value([...key, "cells"])?.length ?? 0;
    return row(
      el("span", { class: "quiet" }, `${count} on the board`),
      adder("Put down more", () => this.takeTool(id), "move"),
    );
  }

  /** The whole of `end` is set, since an `end` that is not written means more than its defaults. */
  ending(changes) {
    const end = Object.entries({ ...this.value(["end"]), ...changes });
    return this.setting(
      ["end"],
      Object.fromEntries(end.filter(([name, value]) => value != null && value !== USUAL_END[name])),
    );
  }
}

/** A player who is given no pieces has one of the first kind. */
export function reserveOf({ players, pieces = {} }, seat) {
  const { pieces: placed = {}, reserve = {} } = players[seat] ?? {};
  const [first] = Object.keys(pieces);
  return Object.keys({ ...placed, ...reserve }).length || !first ? reserve : { [first]: 1 };
}
