// The large controls that a game of one's own is made with. Each is bound to a key of the config.
// A key is resolved only when its edit's turn comes, so a quick rename and a tap still meet the same entry.

import { button, el, icon, iconButton, note } from "./dom.js";
import { stepper } from "./inputs.js";
import { describe, isWithin, keyName, valueAt } from "./keys.js";

/** In a key, stands for the name of a mapping's entry by its place. */
export const nth = (place) => ({ place });

export class Controls {
  constructor(config) {
    this.config = config;
  }

  get sketch() {
    return this.config.sketch;
  }

  resolve(key) {
    const named = (done, step) => [...done, typeof step === "object" ? this.steps(done)[step.place] : step];
    return key.reduce(named, []);
  }

  /** The names or indices of a mapping's or list's entries, sound or not. */
  steps(key) {
    return this.sketch.entries[keyName(key)] ?? [];
  }

  value(key) {
    return valueAt(this.sketch.values, this.resolve(key));
  }

  isGiven(key) {
    return this.sketch.given.includes(keyName(this.resolve(key)));
  }

  /** The edit that gives a key this value. Null takes the key out. */
  setting(key, value) {
    if (value !== null) return { action: "set", key: this.resolve(key), value };
    return this.isGiven(key) && { action: "remove", key: this.resolve(key) };
  }

  /** `edits()` gives a list, in which anything false is passed over. */
  several(edits) {
    return () => ({ action: "several", edits: edits().flat(Infinity).filter(Boolean) });
  }

  edit(edits) {
    return this.config.edit(this.several(edits));
  }

  /** `change(old)` gives the new value. The `usual` one is not written. */
  update(key, change, usual) {
    return this.edit(() => {
      const value = change(this.value(key));
      return [this.setting(key, value === usual ? null : value)];
    });
  }

  faults(...keys) {
    const names = keys.map((key) => keyName(this.resolve(key)));
    return this.config.draft.faults.filter((fault) => names.some((name) => isWithin(fault.key, name)));
  }

  faultNotes(...keys) {
    return this.faults(...keys).map((fault) => note("error", describe([fault])));
  }

  /** A box for words. `changed(text)` stands in for setting the key. */
  text(label, key, { value, changed, tag = "input", ...attributes } = {}) {
    const shown = value ?? this.sketch.typed[keyName(this.resolve(key))] ?? this.value(key) ?? "";
    const onchange = ({ target }) => (changed ?? ((words) => this.update(key, () => words, "")))(target.value.trim());
    const common = {
      "aria-label": label,
      "data-key": JSON.stringify(key),
      autocomplete: "off",
      onchange,
      ...attributes,
    };
    return tag === "input" ? el("input", { ...common, type: "text", value: shown }) : el(tag, common, shown);
  }

  /** `set(change)` stands in for updating the key. */
  number(label, key, { least = 1, most, usual, set = (change) => this.update(key, change, usual) }) {
    const step = (by) => set((old) => Math.min(Math.max((old ?? usual) + by, least), most));
    return stepper(label, this.value(key) ?? usual, most, step, { least, key: JSON.stringify(key) });
  }

  /** One of a few. `options` gives the words for each value. */
  choice(label, key, options, { usual, set = (change) => this.update(key, change, usual) } = {}) {
    const now = this.value(key) ?? usual;
    const option = ([value, words]) => toggle(words, String(now) === value, () => set(() => value));
    return group(label, Object.entries(options).map(option));
  }

  switch(label, key, picture) {
    return toggle(label, Boolean(this.value(key)), () => this.update(key, (old) => !old, false), picture);
  }

  /** A press counts only while the list is as long as it was drawn, so two of them never remove two entries. */
  remover(label, key, edits = () => [{ action: "remove", key: this.resolve(key) }]) {
    const count = () => this.steps(this.resolve(key.slice(0, -1))).length;
    const drawn = count();
    return iconButton("close", `Remove ${label}`, {
      onclick: () => this.edit(() => (count() === drawn ? edits() : [])),
    });
  }
}

export const toggle = (words, on, onclick, picture) =>
  button({ class: "toggle", "aria-pressed": String(on), "data-key": words, onclick }, picture && icon(picture), words);

export const group = (label, ...children) =>
  el(
    "div",
    { class: "options", role: "group", "aria-label": label, "data-key": label },
    el("span", { "aria-hidden": "true" }, label),
    children,
  );

export const more = (...children) => el("details", { class: "more" }, el("summary", {}, "More"), children);

export const item = (label, key, ...children) =>
  el("div", { class: "item", role: "group", "aria-label": label, "data-key": JSON.stringify(key) }, children);

export const adder = (words, onclick, picture = "plus") =>
  button({ class: "adder", "data-key": `add-${words}`, onclick }, icon(picture), words);
