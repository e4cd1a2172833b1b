// The settings form, made from the config's JSON Schema. An empty field shows its default, in grey.

import { IDEAS } from "./chooser.js";
import { advice, button, byId, el, fill, icon, iconButton, picture, sentence } from "./dom.js";
import { asText, inputFor } from "./inputs.js";
import { chapterKeys, describe, isWithin, keyName, unusedName, valueAt } from "./keys.js";
import { spaceMenu } from "./spaces.js";
import { uploadButton } from "./uploads.js";

const HEADINGS = { lego: "LEGO", spaces: "Special spaces" };
const NEW_NOTE = "Write your rule here.";
const FIRST_SPOOLS = ["Blue", "Green", "White", "Brown", "Red", "Yellow", "Black", "Orange"];

const labelOf = (name) => HEADINGS[name] ?? sentence(name.replaceAll("_", " "));
const singular = (key) => labelOf(key.at(-1)).replace(/s$/, "");
const isList = (schema) => schema.type === "array" && schema.format !== "cells";
const isMapping = (schema) => typeof schema.additionalProperties === "object";
const isGroup = (schema) => Boolean(schema.properties) || isList(schema) || isMapping(schema);

function countBricks({ usable, unknown } = {}) {
  if (usable === undefined) return "";
  const others = unknown ? ` Parts that boardgen does not build with: ${unknown.toLocaleString("en")}.` : "";
  return `Parts that can serve: ${usable.toLocaleString("en")}.${others}`;
}

export class SettingsForm {
  #shape;
  #updaters = [];
  #lists = new Map();
  #unfolded = new Set(["General", "Rules"]);

  constructor(config, { schemas, colours, icons, maxUploadBytes }, chooser) {
    Object.assign(this, { config, schemas, colours, icons, maxUploadBytes, chooser });
    this.root = byId("settings");
    config.watch(() => this.#draw());
  }

  /** Also after an edit that was refused, so that no field shows what the text does not have. */
  #draw() {
    const { sketch, draft, settled, busy, offline } = this.config;
    // While edits are on their way, an earlier one's answer would put back what a later one has just changed.
    if (!sketch || busy || !(settled || offline)) return;
    const shape = JSON.stringify([sketch.game, sketch.entries]);
    if (shape !== this.#shape) this.#build(this.schemas[sketch.game]);
    this.#shape = shape;
    for (const update of this.#updaters) update({ ...sketch, faults: draft.faults });
  }

  #build({ properties }) {
    this.#updaters = [];
    const entries = Object.entries(properties).filter(([name]) => !chapterKeys(this.config.sketch).includes(name));
    const groups = entries.filter(([, inner]) => isGroup(inner) && JSON.stringify(inner.properties) !== "{}");
    const plain = entries.filter(([, inner]) => !isGroup(inner));
    fill(
      this.root,
      this.#fold(
        "General",
        plain.map(([name]) => name),
        plain.map(([name, inner]) => this.#field(inner, [name])),
      ),
      groups.map(([name, inner]) => this.#fold(labelOf(name), [name], this.#contents(inner, [name]))),
      [...this.#lists.values()],
    );
  }

  #fold(heading, names, contents) {
    const flag = el("span", { role: "img", "aria-label": "has a fault" }, icon("error"));
    const chosen = el("span", { class: "quiet" });
    this.#updaters.push(({ faults, typed }) => {
      flag.hidden = !faults.some(({ key }) => names.some((name) => isWithin(key, name)));
      const words = ["name", "icon", "art", "base", "preset"].map((key) => typed[`${names[0]}.${key}`]);
      chosen.textContent = words.find(Boolean) ?? "";
    });
    const ontoggle = ({ target }) => this.#unfolded[target.open ? "add" : "delete"](heading);
    return el(
      "details",
      { open: this.#unfolded.has(heading), ontoggle },
      el("summary", {}, heading, chosen, flag),
      el("div", { class: "fields" }, contents),
    );
  }

  #contents(schema, key) {
    const name = keyName(key);
    const fault = el("p", { class: "fault" });
    this.#updaters.push(({ faults, typed }) => {
      const short = typeof typed[`${name}.${schema.shortFor}`] === "string"; // Then that field shows it.
      fault.textContent = describe(faults.filter((each) => each.key === name && !short));
    });
    if (schema.properties) {
      const part = ([step, inner]) => {
        const path = [...key, step];
        if (!isGroup(inner)) return this.#field(inner, path, { section: step === schema.shortFor && name });
        if (!inner.shortFor) return box(labelOf(step), this.#contents(inner, path));
        return this.#fold(
          labelOf(step),
          [keyName(path)],
          [el("p", {}, inner.description), this.#contents(inner, path)],
        );
      };
      return [
        fault,
        Object.entries(schema.properties).map((each) => [part(each), each[0] === "art" && this.#outline(name)]),
      ];
    }
    const steps = this.config.sketch.entries[name] ?? [];
    const room = steps.length < (schema.maxItems ?? schema.maxProperties ?? Infinity);
    return [
      el("p", {}, schema.description),
      fault,
      steps.map((step) => this.#entry(schema, [...key, step], steps.length)),
      room && el("div", { class: "row" }, this.#adder(schema, key)),
    ];
  }

  /** What will be printed of the maker's own picture. */
  #outline(name) {
    const figure = el("figure", { class: "outline wide", "data-outline": name });
    let drawn;
    this.#updaters.push(({ outlines, pictures }) => {
      const outline = outlines[name];
      figure.hidden = !outline;
      if (!outline || outline.picture === drawn) return;
      drawn = outline.picture;
      const warnings = outline.warnings.map((words) => el("b", {}, advice(words)));
      fill(figure, picture(pictures[drawn]), el("figcaption", {}, outline.caption, warnings));
    });
    return figure;
  }

  #adder(schema, key) {
    const words = `Add a ${singular(key).toLowerCase()}`;
    const adding = (value) => ({ action: "add", key, value });
    const { suffixes, format } = schema.items ?? {};
    if (suffixes) {
      const options = {
        words: "Upload a file",
        label: `Upload to ${keyName(key)}`,
        suffixes,
        most: this.maxUploadBytes,
      };
      return uploadButton(this.config, options, adding);
    }
    if (key[0] === "spaces") return spaceMenu(words, this.config, this.schemas);
    const newColour = () => {
      const used = valueAt(this.config.sketch.values, key) ?? [];
      return [...FIRST_SPOOLS, ...Object.keys(this.colours)].find((colour) => !used.includes(colour));
    };
    const newEntry = () => {
      if (isList(schema))
        return adding(format === "colour" ? newColour() : schema.items.properties ? undefined : NEW_NOTE);
      const names = this.config.sketch.entries[keyName(key)];
      if (schema.additionalProperties.format === "cells") {
        return {
          action: "set",
          key: [...key, unusedName(`${singular(key).toLowerCase()} ${names.length + 1}`, names)],
          value: [],
        };
      }
      const number = [...names, ""].findIndex((_, index) => !names.includes(`${index + 1}`)) + 1;
      return { action: "set", key: [...key, `${number}`], value: number };
    };
    const onclick = async () => {
      await this.config.edit(newEntry);
      const newest = keyName([...key, this.config.sketch.entries[keyName(key)].at(-1)]);
      [...this.root.querySelectorAll("[name]")].find(({ name }) => isWithin(name, newest))?.focus();
    };
    return button({ "data-key": keyName(key), onclick }, icon("plus"), words);
  }

  #entry(schema, key, count) {
    const [holder, step] = [key.slice(0, -1), key.at(-1)];
    const label = `${schema.items?.suffixes ? "File" : singular(holder)} ${isList(schema) ? step + 1 : step}`;
    const fewest = schema.minItems ?? schema.minProperties ?? 0;
    // A list that cannot be empty, but can be left out, goes with its last entry.
    const removal = { action: "remove", key: count === 1 && fewest === 1 ? holder : key };
    const onclick = async () => {
      // Once one entry has gone, a second press would hit the next.
      await this.config.edit(() => this.config.sketch.entries[keyName(holder)]?.length === count && removal);
      this.root.querySelector(`button[data-key="${keyName(holder)}"]`)?.focus(); // Its own button has gone.
    };
    const remove = (count > fewest || fewest === 1) && iconButton("close", `Remove ${label}`, { onclick });
    if (isList(schema) && schema.items.properties) {
      if (remove) fill(remove, icon("close"), `Remove ${label.toLowerCase()}`).className = "";
      return box(label, [this.#contents(schema.items, key), remove && el("div", { class: "row" }, remove)]);
    }
    const rename = async ({ target }) => {
      const name = target.value.trim();
      if (name && name !== step) await this.config.edit({ action: "rename", key, name });
      target.value = step; // A refused name must not stay on show; an accepted one gets a new field.
    };
    const name =
      isMapping(schema) &&
      el("input", { type: "text", class: "name", value: step, "aria-label": `Name of ${label}`, onchange: rename });
    const field = this.#field(schema.items ?? schema.additionalProperties, key, { entryLabel: label, removal });
    return el("div", { class: "inline wide" }, name, field, remove);
  }

  /**
   * An entry of a list or mapping has an `entryLabel`, which is spoken and not shown. `section` names the section that
   * this field's one word can stand for.
   */
  #field(schema, key, { entryLabel = null, section = null, removal = { action: "remove", key } } = {}) {
    const name = keyName(key);
    const id = `field-${this.#updaters.length}`;
    const attributes = {
      id,
      name,
      list: !schema.enum && this.#suggestions(schema),
      "data-key": name,
      "aria-label": entryLabel,
      "aria-describedby": `${id}-fault ${id}-help`,
    };
    const setting = (value) => (value === "" ? removal : { action: "set", key, value });
    const set = (value) => this.config.edit(setting(value));
    const { input, show } = inputFor(schema, attributes, set);
    const well =
      schema.format === "colour" &&
      el("input", { type: "color", "aria-label": `Pick ${name}`, onchange: () => set(well.value.toUpperCase()) });
    const options = { label: `Upload ${name}`, suffixes: schema.suffixes, most: this.maxUploadBytes };
    const upload = schema.suffixes && !entryLabel && !section && uploadButton(this.config, options, setting);
    const choosePicture = () => this.chooser.open("Choose a picture", `${IDEAS.figure} ${IDEAS.thing}`, setting);
    const isPicture = ["art", "icon"].includes(key.at(-1));
    const pictures = isPicture && iconButton("picture", `Choose a picture for ${name}`, { onclick: choosePicture });
    const fault = el("small", { class: "fault", id: `${id}-fault` });
    const help = el("small", { id: `${id}-help` }, schema.description?.replaceAll("`", ""));
    this.#updaters.push(({ values, typed, faults, bricks }) => {
      const value = valueAt(values, key);
      const own = faults.filter((each) => each.key === name || (each.key === section && name in typed));
      if (key[0] === "lego" && entryLabel) help.textContent = countBricks(bricks[name]);
      own.push(
        ...(bricks[name]?.faults ?? []).map(({ cause, fix, line }) => ({
          cause: line ? `line ${line}: ${cause}` : cause,
          fix,
        })),
      );
      show(value, typed[name] ?? (entryLabel ? asText(value) : ""), own.length > 0 && name in typed);
      if (well) well.value = this.colours[value] ?? value ?? "#ffffff";
      input.setAttribute("aria-invalid", own.length > 0);
      fault.textContent = describe(own);
    });
    const words = labelOf(String(key.at(-1)));
    const range = "maximum" in schema && !entryLabel ? ` (${schema.minimum} to ${schema.maximum})` : "";
    const wide =
      schema.type === "boolean" || schema.format === "cells" || name === "title" || section || (upload && !schema.enum);
    return el(
      "div",
      { class: `field ${wide ? "wide" : ""}` },
      schema.type === "boolean"
        ? el("label", { class: "switch" }, input, words)
        : [
            !entryLabel && el("label", { for: id }, words, el("small", {}, range)),
            el("div", { class: "inline" }, input, well, pictures, upload),
          ],
      fault,
      help,
    );
  }

  /** The id of a list of words that the field may have. Fields share them, since the icons' is long. */
  #suggestions({ examples, suffixes }) {
    if (!examples) return null;
    if (!this.#lists.has(examples[0])) {
      const options = (suffixes ? this.icons : examples).map((value) => el("option", { value }));
      this.#lists.set(examples[0], el("datalist", { id: `suggestions-${this.#lists.size}` }, options));
    }
    return this.#lists.get(examples[0]).id;
  }
}

const box = (legend, contents) =>
  el("fieldset", {}, el("legend", {}, legend), el("div", { class: "fields" }, contents));
