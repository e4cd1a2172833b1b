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
  const square = (x, y, attributes) =>
    svg("rect", { x: x + 0.04, y: y + 0.04, width: 0.92, height: 0.92, rx: 0.15, ...attributes });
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

/** A race or a line starts with nothing on the board, so its picture gets a few pieces. */
function inPlay(picture) {
  const { pieces, tracks, lines } = picture;
  if (pieces.length) return picture;
  const [red, blue] = ["#C12E1F", "#1F4FB5"];
  const racing = tracks.map((cells) => [
    [...cells[Math.floor(cells.length / 6)], red],
    [...cells[Math.floor(cells.length / 2)], blue],
  ]);
  const lined = [
    [0, 0, red],
    [1, 0, blue],
    [1, 1, red],
    [2, 0, blue],
    [2, 2, red],
    [2, 1, blue],
    [3, 0, red],
  ];
  const shift = Math.max(0, Math.floor((lines[0].length - 4) / 2));
  const shown = racing[0] ?? lined.map(([x, ...rest]) => [x + shift, ...rest]);
  return { ...picture, pieces: shown.filter(([x]) => x < lines[0].length).map((piece) => [...piece, "disc"]) };
}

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
    return card(fileOf(example), inPlay(example.thumbnail), heading, [words]);
  }

  function bundled(example) {
    const { name, title, players, thumbnail: picture } = example;
    const facts = `${players} players · ${picture.lines[0].length}×${picture.lines.length}`;
    return card(fileOf(example), inPlay(picture), title, [example.game !== "own" && name, facts], {
      "data-bundled": name,
    });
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
    const shelf = (game) => [
      el("h3", {}, SHELVES[game] ?? game),
      el("div", { class: "examples" }, games.get(game).map(bundled)),
    ];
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
