// The moves of a game of one's own, in pictures and in words. The pictures only illustrate: the engine has the rules.

import { svg } from "./dom.js";

export const VERBS = ["step", "walk", "leap", "jump", "track", "place"];

export const READY_MADE = [
  ["Follow the track", { track: "roll", onto: "any" }],
  ["One step", { step: 1 }],
  ["One step ahead", { step: 1, towards: "ahead" }],
  ["One step, slanting", { step: 1, towards: "diagonal" }],
  ["Step and catch", { step: 1, onto: "either" }],
  ["Walk by the die", { walk: "roll", towards: "orthogonal" }],
  ["Slide straight", { step: "any", towards: "orthogonal" }],
  ["Slide, slanting", { step: "any", towards: "diagonal" }],
  ["Leap like a horse", { leap: [1, 2] }],
  ["Jump over", { jump: "any", chain: true }],
  ["Jump and take", { jump: "rival", towards: "diagonal", takes: true }],
  ["Place anywhere", { place: "anywhere" }],
  ["Drop in a column", { place: "drop" }],
  ["Place and flip", { place: "anywhere", flips: true }],
];

/** Each word of `towards`, with what a child calls it and its steps for a player who faces up the page. */
export const DIRECTIONS = {
  ahead: ["Ahead", [[0, -1]]],
  back: ["Back", [[0, 1]]],
  sideways: [
    "Sideways",
    [
      [-1, 0],
      [1, 0],
    ],
  ],
  "diagonally-ahead": [
    "Slanting ahead",
    [
      [-1, -1],
      [1, -1],
    ],
  ],
  "diagonally-back": [
    "Slanting back",
    [
      [-1, 1],
      [1, 1],
    ],
  ],
};
const GROUPS = {
  any: Object.keys(DIRECTIONS),
  orthogonal: ["ahead", "back", "sideways"],
  diagonal: ["diagonally-ahead", "diagonally-back"],
};

export const verbOf = (move) => VERBS.find((verb) => move[verb] != null);

export const directionsOf = ({ towards = "any" }) => [towards].flat().flatMap((word) => GROUPS[word] ?? word);

/** The shortest way to write these directions. */
export function towardsFor(directions) {
  let words = GROUPS.any.filter((word) => directions.includes(word));
  for (const [group, members] of Object.entries(GROUPS)) {
    if (members.every((word) => words.includes(word)))
      words = [group, ...words.filter((word) => !members.includes(word))];
  }
  return words.length === 1 ? words[0] : words;
}

export function inWords(move) {
  const verb = verbOf(move);
  const value = move[verb];
  const far = { roll: "as far as the die says", any: "as far as you like", 1: "one space" }[value] ?? `${value} spaces`;
  const words = {
    track: () => `Along the track, ${far}`,
    step: () => `In a straight line, ${far}`,
    walk: () => `Walk and turn, ${value === "roll" ? far : `up to ${far}`}`,
    leap: () => `Leap ${value[0]} across and ${value[1]} along`,
    jump: () => `Jump over ${{ any: "a piece", rival: "a rival", own: "your own piece" }[value]}`,
    place: () => (value === "drop" ? "Drop a new piece into a column" : "Put a new piece on any empty space"),
  };
  return words[verb]?.() ?? "This move does not say how to move";
}

const SIDE = 5;
const disc = (kind, [x, y], r = 0.34) => svg("circle", { class: kind, cx: x, cy: y, r });
const line = (kind, ...points) => svg("polyline", { class: kind, points: points.join(" ") });
const landing = (move, cell) =>
  ["rival", "either"].includes(move.onto) ? disc("rival taken", cell, 0.28) : disc("landing", cell, 0.2);
const times = ([x, y], by) => [x * by, y * by];

function figures(move) {
  const steps = directionsOf(move).flatMap((word) => DIRECTIONS[word][1]);
  const middle = disc("own", [0, 0]);
  switch (verbOf(move)) {
    case "track":
      return [
        line("road", [-2, 2], [2, 2], [2, 0], [-2, 0], [-2, -2], [2, -2]),
        line("way", [0, 2], [2, 2], [2, 0], [0, 0]),
        disc("own", [0, 2]),
        landing(move, [0, 0]),
      ];
    case "step": {
      const reach = { 1: [1], any: [1, 2] }[move.step] ?? [2];
      const ray = (step) => [
        line("way", [0, 0], times(step, move.step === "any" ? 2.45 : reach[0])),
        reach.map((by) => landing(move, times(step, by))),
      ];
      return [steps.map(ray), middle];
    }
    case "walk": {
      const further =
        move.walk === 1 ? [] : steps.flatMap(([x, y]) => steps.map(([across, up]) => [x + across, y + up]));
      return [[...steps, ...further].map((cell) => landing(move, cell)), middle];
    }
    case "leap": {
      const [along, across] = move.leap.map((length) => Math.min(length, 2));
      const cells = [-1, 1].flatMap((x) =>
        [-1, 1].flatMap((y) => [
          [x * along, y * across],
          [x * across, y * along],
        ]),
      );
      return [line("way", [0, 0], [0, -across], [along, -across]), cells.map((cell) => landing(move, cell)), middle];
    }
    case "jump": {
      const jumped = `${move.jump === "own" ? "own" : "rival"} ${move.takes ? "taken" : ""}`;
      const over = (step) => [
        line("way", [0, 0], times(step, 2)),
        disc(jumped, step, 0.28),
        disc("landing", times(step, 2), 0.2),
      ];
      return [steps.slice(0, 4).map(over), middle];
    }
    case "place":
      if (move.flips)
        return [disc("own", [-2, 0]), [-1, 0].map((x) => disc("rival taken", [x, 0])), disc("own new", [1, 0])];
      if (move.place !== "drop") return [disc("rival", [-1, 1]), disc("own", [1, 1]), disc("own new", [0, -1])];
      return [line("way", [0, -2.4], [0, 1]), disc("rival", [0, 2]), disc("own", [1, 2]), disc("own new", [0, 1])];
  }
}

export function diagram(move) {
  const squares = Array.from({ length: SIDE * SIDE }, (_, index) =>
    svg("rect", { x: (index % SIDE) - 2.46, y: Math.floor(index / SIDE) - 2.46, width: 0.92, height: 0.92, rx: 0.14 }),
  );
  return svg("svg", { class: "diagram", viewBox: "-2.5 -2.5 5 5", "aria-hidden": "true" }, squares, figures(move));
}
