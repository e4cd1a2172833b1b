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

export const LONGEST_NAME = 30;

/** A name is numbered where it is taken. */
export function unusedName(wanted, names) {
  const isFree = (name) => !names.some((other) => other.toLowerCase() === name.toLowerCase());
  const stem = wanted.slice(0, LONGEST_NAME - 3).trim();
  return [stem, ...names.map((_, index) => `${stem} ${index + 2}`)].find(isFree);
}

/** The keys of a game of one's own that have chapters, and so are not in the form. */
export const chapterKeys = ({ game }) =>
  game === "own" ? ["board", "players", "pieces", "tokens", "cards", "die", "spinner", "clock", "end"] : [];
