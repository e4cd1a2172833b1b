// The dialog behind New: beginnings for a game of one's own, the bundled games, and work that was not saved.

import { button, byId, el, fill, note, progressBar, svg } from "./dom.js";
import { request } from "./server.js";

const STARTERS = {
  race: ["A race", "Roll the die and dash along a track."],
  line: ["A line", "Be the first to get your pieces in a row."],
  chase: ["A chase", "One runs, and the other tries to catch."],
};
const SHELVES = { own: "Or change a game from the shelf", "hoppy-trails": "Hoppy Trails", "frog-rush": "Frog Rush" };
const ROUND_FORMS = ["figure", "disc", "token"];

function thumbnail({ lines, water, tracks, pieces }) {
  const square = (x, y, attributes) => svg("rect", { x: x + 0.04, y: y + 0.04, width: 0.92, height: 0.92, rx: 0.15, ...attributes });
  const top = lines.length - 1;
  const road = (cells) => svg("polyline", { points: cells.map(([x, y]) => [x + 0.5, top - y + 0.5]).join(" ") });
  const piece = ([x, y, colour, form]) =>
    ROUND_FORMS.includes(form)
      ? svg("circle", { cx: x + 0.5, cy: top - y + 0.5, r: form === "token" ? 0.24 : 0.36, fill: colour })
      : square(x, top - y, { fill: colour });
  return svg(
    "svg",
    { viewBox: `0 0 ${lines[0].length} ${lines.length}`, "aria-hidden": "true", "--water": water },
    lines.map((line, y) => [...line].map((mark, x) => mark !== "." && square(x, y, { class: "ground" }))),
    tracks.map(road),
    pieces.map(piece),
  );
}

/** Pieces in play, since a race or a line starts with none on the board. */
const SCENES = {
  race: [[3, 0, "#C12E1F", "disc"], [4, 2, "#1F4FB5", "disc"], [5, 4, "#17302b", "tile"]],
  line: [
    ...[[1, 0], [2, 1], [3, 2], [4, 3], [3, 0], [4, 1]].map((cell) => [...cell, "#C12E1F", "disc"]),
    ...[[2, 0], [3, 1], [4, 0], [4, 2], [0, 0]].map((cell) => [...cell, "#1F4FB5", "disc"]),
  ],
};

/** Returns the function that opens it. */
export function setUpGallery(config) {
  const dialog = byId("gallery");
  let examples = null;

  function card(file, picture, heading, words, attributes = {}) {
    const onclick = () => {
      dialog.close();
      config.open(file);
    };
    const captions = words.map((line) => el("span", { class: "quiet" }, line));
    return button({ onclick, ...attributes }, picture && thumbnail(picture), el("b", {}, heading), captions);
  }

  const fileOf = ({ name, text }) => ({ name: `${name}.yaml`, text, syntax: "yaml", linked: false });

  function starter(example) {
    const [heading, words] = STARTERS[example.name];
    const scene = { ...example.thumbnail, pieces: SCENES[example.name] ?? example.thumbnail.pieces };
    return card(fileOf(example), scene, heading, [words]);
  }

  function bundled(example) {
    const { name, title, players, thumbnail: picture } = example;
    const facts = `${players} players · ${picture.lines[0].length}×${picture.lines.length}`;
    return card(fileOf(example), picture, title, [example.game !== "own" && name, facts], { "data-bundled": name });
  }

  function kept({ file, title, thumbnail: picture, time, shelf }) {
    const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const linked = file.linked && shelf === config.shelf.prefix;
    return card({ ...file, linked, savedAs: null }, picture, title ?? file.name, [file.name, when]);
  }

  async function fetchExamples() {
    fill(byId("shelves"), progressBar({ stage: "Fetching the games" }));
    try {
      examples = await request("GET", "gallery");
    } catch (error) {
      return fill(byId("shelves"), note("error", error.message));
    }
    const games = Map.groupBy(examples.bundled, ({ game }) => game);
    const shelf = (game) => [el("h3", {}, SHELVES[game] ?? game), el("div", { class: "examples" }, games.get(game).map(bundled))];
    fill(byId("starters"), examples.starters.map(starter));
    fill(byId("shelves"), [...new Set([...Object.keys(SHELVES), ...games.keys()])].map(shelf));
  }

  return () => {
    const records = config.desk.unsaved;
    byId("kept-work").hidden = !records.length;
    fill(byId("kept-work").lastElementChild, records.map(kept));
    dialog.showModal();
    if (!examples) fetchExamples();
  };
}
