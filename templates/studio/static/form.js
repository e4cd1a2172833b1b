// The settings form, made from the config's JSON Schema. An empty field shows its default, in grey.

import { byId, el, fill, icon, iconButton, sentence } from "./dom.js";

const LONG_TEXT = 1000;
const NUMBER = /^-?\d{1,9}(\.\d{1,9})?$/;
const HEADINGS = { lego: "LEGO" };

const keyName = (key) =>
  key.map((step, index) => (typeof step === "number" ? `[${step + 1}]` : `${index ? "." : ""}${step}`)).join("");
const valueAt = (values, key) => key.reduce((value, step) => value?.[step], values);
const labelOf = (name) => HEADINGS[name] ?? sentence(name.replaceAll("_", " "));
const singular = (key) => labelOf(key.at(-1)).replace(/s$/, "");
const isList = (schema) => schema.type === "array" && schema.format !== "cells";
const isMapping = (schema) => typeof schema.additionalProperties === "object";
const isGroup = (schema) => Boolean(schema.properties) || isList(schema) || isMapping(schema);
const asText = (value) => (Array.isArray(value) ? value.join(", ") : String(value ?? ""));

/** The keys and entries that have a field. While this is the same, fields are kept and only their values change. */
function shapeOf(schema, value) {
  if (schema.properties) return Object.entries(schema.properties).map(([name, inner]) => shapeOf(inner, value?.[name]));
  return isGroup(schema) ? Object.keys(value ?? {}) : null;
}

export class SettingsForm {
  #shape;
  #sketch;
  #updaters = [];
  #unfolded = new Set(["General", "Rules"]);

  constructor(config, schemas, colours) {
    Object.assign(this, { config, schemas, colours, root: byId("settings") });
    config.watch(() => this.#draw());
  }

  #draw() {
    const { sketch, draft, settled, busy } = this.config;
    // While edits are on their way, an earlier one's answer would put back what a later one has just changed.
    if (!sketch || !settled || busy || sketch === this.#sketch) return;
    this.#sketch = sketch;
    const schema = this.schemas[sketch.game];
    const shape = JSON.stringify([sketch.game, shapeOf(schema, sketch.values)]);
    if (shape !== this.#shape) this.#build(schema);
    this.#shape = shape;
    const given = new Set(sketch.given);
    for (const update of this.#updaters) update({ ...sketch, given, faults: draft.faults });
  }

  #build({ properties }) {
    this.#updaters = [];
    const entries = Object.entries(properties);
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
      el(
        "datalist",
        { id: "colour-names" },
        Object.keys(this.colours).map((value) => el("option", { value })),
      ),
    );
  }

  #fold(heading, names, contents) {
    const flag = el("span", { role: "img", "aria-label": "has a fault" }, icon("error"));
    this.#updaters.push(
      ({ faults }) => (flag.hidden = !faults.some(({ key }) => names.includes(key.split(/[.[]/)[0]))),
    );
    const ontoggle = ({ target }) => this.#unfolded[target.open ? "add" : "delete"](heading);
    return el(
      "details",
      { open: this.#unfolded.has(heading), ontoggle },
      el("summary", {}, heading, flag),
      el("div", { class: "fields" }, contents),
    );
  }

  #contents(schema, key) {
    if (schema.properties) {
      return Object.entries(schema.properties).map(([name, inner]) =>
        isGroup(inner) ? box(labelOf(name), this.#contents(inner, [...key, name])) : this.#field(inner, [...key, name]),
      );
    }
    const value = valueAt(this.#sketch.values, key) ?? [];
    const steps = isList(schema) ? [...value.keys()] : Object.keys(value);
    const removable = steps.length > (schema.minItems ?? schema.minProperties ?? 0);
    const room = steps.length < (schema.maxItems ?? schema.maxProperties ?? Infinity);
    const onclick = () => this.config.edit({ action: "add", key });
    return [
      el("p", {}, schema.description),
      steps.map((step) => this.#entry(schema, [...key, step], removable)),
      room &&
        el(
          "div",
          { class: "row" },
          el(
            "button",
            { type: "button", "data-key": keyName(key), onclick },
            icon("plus"),
            `Add a ${singular(key).toLowerCase()}`,
          ),
        ),
    ];
  }

  #entry(schema, key, removable) {
    const step = key.at(-1);
    const label = `${singular(key.slice(0, -1))} ${isList(schema) ? step + 1 : step}`;
    const onclick = async () => {
      await this.config.edit({ action: "remove", key });
      this.root.querySelector(`button[data-key="${keyName(key.slice(0, -1))}"]`)?.focus(); // Its own button has gone.
    };
    const remove = removable && iconButton("close", `Remove ${label}`, { onclick });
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
    return el(
      "div",
      { class: "inline wide" },
      name,
      this.#field(schema.items ?? schema.additionalProperties, key, label),
      remove,
    );
  }

  /** An entry of a list or mapping has an `entryLabel`, which is spoken and not shown. It has no default. */
  #field(schema, key, entryLabel = null) {
    const name = keyName(key);
    const id = `field-${this.#updaters.length}`;
    const attributes = {
      id,
      name,
      "data-key": name,
      "aria-label": entryLabel,
      "aria-describedby": `${id}-fault ${id}-help`,
    };
    const set = (value) => this.config.edit(value === "" ? { action: "remove", key } : { action: "set", key, value });
    const make = schema.type === "boolean" ? checkbox : schema.enum ? menu : textBox;
    const { input, show } = make(schema, attributes, set);
    const well =
      schema.format === "colour" &&
      el("input", { type: "color", "aria-label": `Pick ${name}`, onchange: () => set(well.value.toUpperCase()) });
    const fault = el("small", { class: "fault", id: `${id}-fault` });
    this.#updaters.push(({ values, given, typed, faults }) => {
      const value = valueAt(values, key);
      const own = faults.filter((each) => each.key === name);
      show(value, typed[name] ?? (entryLabel || given.has(name) ? asText(value) : ""));
      if (well) well.value = this.colours[value] ?? value;
      input.setAttribute("aria-invalid", own.length > 0);
      fault.textContent = own.map(({ cause, fix }) => `${sentence(cause)}. ${fix}`).join(" ");
    });
    const words = labelOf(String(key.at(-1)));
    const range = "maximum" in schema && !entryLabel ? ` (${schema.minimum} to ${schema.maximum})` : "";
    return el(
      "div",
      { class: `field ${schema.type === "boolean" || schema.format === "cells" || name === "title" ? "wide" : ""}` },
      schema.type === "boolean"
        ? el("label", { class: "switch" }, input, words)
        : [
            !entryLabel && el("label", { for: id }, words, el("small", {}, range)),
            el("div", { class: "inline" }, input, well),
          ],
      fault,
      el("small", { id: `${id}-help` }, schema.description),
    );
  }
}

const box = (legend, contents) =>
  el("fieldset", {}, el("legend", {}, legend), el("div", { class: "fields" }, contents));

function checkbox(schema, attributes, set) {
  const input = el("input", { ...attributes, type: "checkbox", onchange: () => set(input.checked) });
  return { input, show: (value) => (input.checked = value) };
}

function menu(schema, attributes, set) {
  const other = el("option", { disabled: true, hidden: true });
  const options = schema.enum.map((value) => el("option", { value }, value));
  const input = el("select", { ...attributes, onchange: () => set(schema.enum[input.selectedIndex]) }, options, other);
  const show = (value, typed) => {
    other.textContent = typed;
    input.selectedIndex = schema.enum.includes(value) ? schema.enum.indexOf(value) : options.length;
  };
  return { input, show };
}

function textBox(schema, attributes, set) {
  const numeric = schema.type === "integer" || schema.type === "number";
  let dirty = false; // While it is being typed in, the server's value must not replace it.
  const onchange = () => {
    if (!dirty) return;
    dirty = false;
    const text = input.value.trim();
    if (text && schema.format === "cells") set(text.split(/\s*[,;]\s*/).filter(Boolean));
    else set(numeric && NUMBER.test(text) ? Number(text) : text);
  };
  const common = { ...attributes, autocomplete: "off", onchange, oninput: () => (dirty = true) };
  const input =
    schema.maxLength > LONG_TEXT
      ? el("textarea", { ...common, rows: 3 })
      : el("input", {
          ...common,
          type: "text",
          inputmode: numeric && "decimal",
          list: schema.format === "colour" && "colour-names",
        });
  const show = (value, typed) => {
    input.placeholder = asText(value) || "automatic";
    if (!dirty) input.value = typed;
  };
  return { input, show };
}
