// Putting something new on the board, where it can be seen and dragged.

import { place } from "./board.js";
import { addMenu } from "./inputs.js";
import { unusedName } from "./keys.js";

/** A `to` of "" is given a cell. */
const KINDS = {
  Portal: ["Two spaces that lead to each other.", { to: "twin" }],
  Slide: ["Leads to one other space.", { to: "" }],
  Trap: ["Miss a turn.", { turn: "miss" }],
  Springboard: ["Take another turn.", { turn: "again" }],
  Treasure: ["Adds two to the score.", { flowers: 2 }],
  Shelter: ["Nobody on it can be caught.", { safe: true }],
};

/** The cells that hold nothing: on the track if there is one, and the nearest to the middle first. */
export function freeCells({ board: { spaces, pieces, tracks, columns, rows } }) {
  const cells = tracks.length ? tracks[0].cells.slice(1, -1) : Object.keys(spaces);
  const fromMiddle = (cell) => Math.hypot(place(cell)[0] - (columns - 1) / 2, place(cell)[1] - (rows - 1) / 2);
  const free = cells.filter((cell) => !pieces.some((piece) => piece.cell === cell));
  if (free.length < 2) throw new Error("There is no room for that. Make the board larger, or the track longer.");
  return free.sort((one, other) => fromMiddle(one) - fromMiddle(other));
}

/** The edit that adds a kind of special space. */
export function newSpace(sketch, name, effects) {
  const free = freeCells(sketch);
  const [near, far] = [free[0], free[Math.floor(free.length / 2)]];
  const names = (sketch.values.spaces ?? []).map((space) => space.name ?? "");
  const value = { name: unusedName(name, names), cells: effects.to === "twin" ? [near, far] : [near], ...effects };
  return { action: "add", key: ["spaces"], value: effects.to === "" ? { ...value, to: far } : value };
}

/** A menu of the kinds that this game's schema has the keys for. `added(name)` is called once one is on the board. */
export function spaceMenu(label, config, schemas, added = () => {}) {
  const known = schemas[config.sketch.game].properties.spaces.items.properties;
  const kinds = Object.entries(KINDS).filter(([, [, effects]]) => Object.keys(effects).every((key) => key in known));
  const add = async (name) => {
    const before = config.file;
    await config.edit(() => newSpace(config.sketch, name, KINDS[name][1]));
    if (config.file !== before) added(name);
  };
  return addMenu(
    label,
    kinds.map(([name, [help]]) => [name, help]),
    add,
  );
}
