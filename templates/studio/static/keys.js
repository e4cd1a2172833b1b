// A config's keys: lists of names and indices, and the names that faults give them.

import { sentence } from "./dom.js";

/** `players[1].name`. */
export const keyName = (key) =>
  key.map((step, index) => (typeof step === "number" ? `[${step + 1}]` : `${index ? "." : ""}${step}`)).join("");

export const valueAt = (values, key) => key.reduce((value, step) => value?.[step], values);

export const isWithin = (key, name) => key === name || key.startsWith(`${name}.`) || key.startsWith(`${name}[`);

export const describe = (faults) =>
  faults
    .map(({ cause, fix }) => `${sentence(cause)}. ${fix}`)
    .join(" ")
    .replaceAll("`", "");
