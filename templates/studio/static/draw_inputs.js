// The form's inputs. Each gives its element, and `show(value, typed, faulty)`, where `typed` is what the text has.

import { el } from "./dom.js";

const LONG_TEXT = 1000;
const NUMBER = /^-?\d{1,9}(\.\d{1,9})?$/;

export const asText = (value) => (Array.isArray(value) ? value.join(", ") : String(value ?? ""));

/** `set("")` takes the key out. */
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
