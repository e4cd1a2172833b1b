// Inputs for the config's values.

import { button, el, icon, iconButton } from "./dom.js";

const LONG_TEXT = 1000;
const NUMBER = /^-?\d{1,9}(\.\d{1,9})?$/;

export const asText = (value) => (Array.isArray(value) ? value.join(", ") : String(value ?? ""));

/** Gives the element, and `show(value, typed, faulty)`, where `typed` is what the text has. `set("")` takes the key out. */
export const inputFor = (schema, attributes, set) =>
  (schema.type === "boolean" ? checkbox : schema.enum ? menu : textBox)(schema, attributes, set);

function checkbox(schema, attributes, set) {
  const input = el("input", { ...attributes, type: "checkbox", onchange: () => set(input.checked) });
  return { input, show: (value) => (input.checked = value) };
}

function menu(schema, attributes, set) {
  const values = "default" in schema ? schema.enum : ["", ...schema.enum];
  const other = el("option", { disabled: true, hidden: true });
  const options = values.map((value) => el("option", { value }, value === "" ? "none" : value));
  const input = el("select", { ...attributes, onchange: () => set(values[input.selectedIndex]) }, options, other);
  const show = (value, typed, faulty) => {
    other.textContent = typed;
    input.selectedIndex = values.includes(value ?? "") && !faulty ? values.indexOf(value ?? "") : options.length;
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
        });
  const show = (value, typed) => {
    input.placeholder = asText(value) || (numeric ? "automatic" : "");
    if (!dirty) input.value = typed;
  };
  return { input, show };
}

/** A small whole number with buttons for one fewer and one more. `step(by)` is called with -1 or 1. */
export function stepper(label, value, most, step, { least = 1, key = label } = {}) {
  const stepButton = (name, words, by) => {
    const allowed = value + by >= least && value + by <= most;
    return iconButton(name, `${words} ${label.charAt(0).toLowerCase()}${label.slice(1)}`, {
      "data-key": `${name}-${key}`,
      "data-repeats": true,
      "aria-disabled": String(!allowed),
      onclick: () => allowed && step(by),
    });
  };
  return el(
    "div",
    { class: "stepper", role: "group", "aria-label": label },
    el("span", {}, label),
    stepButton("minus", "Fewer", -1),
    el("output", {}, value),
    stepButton("plus", "More", 1),
  );
}

/** A button that offers a few things to add. Nothing is added until one is pressed. */
export function addMenu(label, kinds, add) {
  if (!kinds.length) return null;
  const close = () => (menu.open = false);
  const offer = ([kind, help]) => {
    const onclick = () => {
      close();
      menu.firstChild.focus();
      add(kind);
    };
    return button({ onclick }, el("b", {}, kind), el("span", { class: "quiet" }, help));
  };
  const menu = el(
    "details",
    {
      class: "add-menu",
      onkeydown: ({ key }) => key === "Escape" && (close(), menu.firstChild.focus()),
      onfocusout: ({ relatedTarget }) => menu.contains(relatedTarget) || menu.matches(":hover") || close(),
    },
    el("summary", { class: "button", "data-key": `add-${label}` }, icon("plus"), label),
    el("div", {}, kinds.map(offer)),
  );
  return menu;
}
