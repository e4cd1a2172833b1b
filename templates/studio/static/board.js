// Draws a board from the server's description of it, as a grid that the arrow keys walk. It knows no rule.

import { animate, el, fill, icon, percent, picture, svg } from "./dom.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const SIDES = { top: [0, 1], right: [1, 0], bottom: [0, -1], left: [-1, 0] };
const HOP_MILLISECONDS = 260;

const letter = (column) => String.fromCharCode(65 + column);
const cellName = (column, row) => `${letter(column)}${row + 1}`;
export const place = (cell) => [cell.charCodeAt(0) - 65, Number(cell.slice(1)) - 1];
const range = (count) => [...Array(count).keys()];

function beside(cell, [columns, rows]) {
  const [column, row] = place(cell);
  return cellName(column + columns, row + rows);
}

function stepBetween(from, to) {
  return place(to).map((value, axis) => value - place(from)[axis]);
}

export const areNeighbours = (one, other) => stepBetween(one, other).every((step) => Math.abs(step) <= 1);

/** Each cell of a track, with the steps to the cells on either side of it, where those are neighbours. */
function road({ cells, colour }) {
  const towards = (cell, other) => (other && areNeighbours(cell, other) ? stepBetween(cell, other) : null);
  return cells.map((cell, index) => ({
    cell,
    colour,
    number: index + 1,
    from: towards(cell, cells[index - 1]),
    to: towards(cell, cells[index + 1]),
  }));
}

function drawRoads(roads) {
  const edge = ([column, row]) => `${column / 2},${-row / 2}`;
  const way = ({ from, to }) =>
    svg("polyline", { points: [from && edge(from), "0,0 0,0", to && edge(to)].filter(Boolean).join(" ") });
  const arrow = ({ to, colour }) =>
    to &&
    svg("path", {
      d: "M.33 -.1L.44 0L.33 .1",
      stroke: colour,
      transform: `rotate(${(Math.atan2(-to[1], to[0]) * 180) / Math.PI})`,
    });
  const numbers = new Set(roads.map(({ number }) => number));
  const [first] = numbers;
  const isStart = numbers.has(1);
  return svg(
    "svg",
    { class: "road", viewBox: "-.5 -.5 1 1", "aria-hidden": "true" },
    roads.map(way),
    svg("circle", {
      class: isStart ? "start" : "",
      "--owner": roads.find(({ number }) => number === 1)?.colour ?? "",
      r: isStart ? 0.36 : 0.27,
    }),
    roads.map(arrow),
    (isStart || numbers.size === 1) &&
      svg("text", { class: isStart ? "start" : "", y: isStart ? 0.07 : 0.08 }, isStart ? "Start" : first),
  );
}

/** A game's clock: its picture, and a mark for each tick. */
export function clockView(clock, pictures) {
  if (!clock) return null;
  const label = `${clock.name}: ${clock.ticked}/${clock.ticks}`;
  const ticks = range(clock.ticks).map((tick) => el("i", { class: tick < clock.ticked && "ticked" }));
  return el(
    "span",
    { role: "img", "aria-label": label, title: label },
    picture(pictures[clock.picture]),
    el("span", { class: "ticks" }, ticks),
  );
}

/** Each cell of an area, with its outer edges. The first cell of each separate patch carries the area's sign. */
function outline({ cells, ...area }) {
  const members = new Set(cells);
  const reached = new Set();
  const readingOrder = (one, other) => place(other)[1] - place(one)[1] || place(one)[0] - place(other)[0];
  return [...members].sort(readingOrder).map((cell) => {
    const signed = !reached.has(cell);
    const patch = new Set(signed ? [cell] : []);
    for (const each of patch) {
      reached.add(each);
      for (const step of Object.values(SIDES)) if (members.has(beside(each, step))) patch.add(beside(each, step));
    }
    const edges = Object.keys(SIDES).filter((side) => !members.has(beside(cell, SIDES[side])));
    return { ...area, cell, edges, signed: signed || area.active };
  });
}

export class BoardView {
  #cells = new Map();
  #drawn = new Map();
  #cursor = "A1";

  /** `activate(cell)` is called for Enter or Space, and `walked(from, to, event)` for an arrow key. */
  constructor(root, { activate, walked = () => {} }) {
    this.root = root;
    root.addEventListener("focusin", (event) => this.#moveCursor(event.target.dataset.cell));
    root.addEventListener("keydown", (event) => {
      const from = this.#cursor;
      const [, row] = place(from);
      const ends = { Home: cellName(0, row), End: cellName(this.columns - 1, row) };
      const to = event.key in STEPS ? beside(from, STEPS[event.key]) : ends[event.key];
      if (event.key === "Enter" || event.key === " ") activate(from);
      else if (!to || event.altKey || event.metaKey) return;
      else if (this.#cells.has(to)) {
        this.focus(to);
        walked(from, to, event);
      }
      event.preventDefault();
    });
  }

  focus(cell = this.#cursor) {
    this.#cells.get(cell)?.focus();
  }

  cellAt(x, y) {
    const node = document.elementFromPoint(x, y)?.closest("[data-cell]");
    return node && this.root.contains(node) ? node.dataset.cell : null;
  }

  /**
   * `marks` is a list of {cell, kind, words, text}, and one with no kind is only spoken; `heat` gives cells a
   * share from 0 to 1; `areas` is a list of {cells, kind, words, tag, badges, active}; `paths` has lists of cells.
   */
  show(board, pictures, { marks = [], heat = null, areas = [], paths = [] } = {}) {
    if (board.columns !== this.columns || board.rows !== this.rows) this.#layOut(board.columns, board.rows);
    this.root.style.setProperty("--water", board.water);
    const piecesAt = Map.groupBy(board.pieces, (piece) => piece.cell);
    const marksAt = Map.groupBy(marks, (mark) => mark.cell);
    const goals = board.goals.map(({ cells, owners, badges, words = `goal of ${owners.join(" and ")}` }) =>
      badges.length ? { cells, kind: "home", words, badges } : { cells, kind: "flag", words },
    );
    const outlinesAt = Map.groupBy([...goals, ...areas].flatMap(outline), (part) => part.cell);
    const roadsAt = Map.groupBy(board.tracks.flatMap(road), (part) => part.cell);
    for (const [cell, node] of this.#cells) {
      const content = {
        terrain: board.spaces[cell],
        ground: board.terrains[board.spaces[cell]],
        pieces: piecesAt.get(cell) ?? [],
        marks: marksAt.get(cell) ?? [],
        heat: heat && board.spaces[cell] ? (heat[cell] ?? 0) : null,
        roads: roadsAt.get(cell) ?? [],
        outlines: outlinesAt.get(cell) ?? [],
      };
      const signature = JSON.stringify(content);
      if (this.#drawn.get(cell) !== signature) drawCell(node, cell, content, pictures);
      this.#drawn.set(cell, signature);
    }
    fill(this.links, this.#lines(board.links));
    fill(this.trails, this.#lines(paths));
    this.preview([]);
  }

  /** Show a move that might be made. The line of the last move stays. */
  preview(path) {
    fill(this.previewed, this.#lines([path]));
  }

  /** Lines through the middles of cells. */
  #lines(paths) {
    const point = (cell) => {
      const [column, row] = place(cell);
      return [column + 0.5, this.rows - row - 0.5];
    };
    return paths
      .filter((path) => path.length > 1)
      .map((path) => {
        const points = path.map(point);
        const [[x, y], [lastX, lastY]] = points.slice(-2);
        const short = 0.42 / Math.hypot(lastX - x, lastY - y); // Stops at the piece's edge.
        points[points.length - 1] = [lastX + (x - lastX) * short, lastY + (y - lastY) * short];
        return [
          ["halo", "line"].map((part) => svg("polyline", { class: part, points: points.join(" ") })),
          svg("circle", { cx: points[0][0], cy: points[0][1], r: 0.1 }),
        ];
      });
  }

  /** Hop the piece that now stands at the end of a path along it. */
  hop(path) {
    const piece = [...(this.#cells.get(path.at(-1))?.querySelectorAll(":scope > img") ?? [])].at(-1);
    if (!piece || path.length < 2) return;
    const [endColumn, endRow] = place(path.at(-1));
    const frames = path.map(place).map(([column, row]) => ({
      translate: `${(column - endColumn) * 100}% ${(endRow - row) * 100}%`,
      zIndex: 4,
      easing: "ease-in-out",
    }));
    animate(piece, frames, HOP_MILLISECONDS * Math.min(path.length - 1, 3));
  }

  #layOut(columns, rows) {
    Object.assign(this, { columns, rows });
    this.#cells.clear();
    this.#drawn.clear();
    this.root.style.setProperty("--columns", columns);
    this.root.style.setProperty("--rows", rows);
    const space = (column, row) => {
      const cell = cellName(column, row);
      const node = el("div", { role: "gridcell", tabindex: -1, "data-cell": cell, "data-key": cell });
      node.classList.toggle("odd", (column + row) % 2 === 1);
      this.#cells.set(cell, node);
      return node;
    };
    const ruler = (side, labels) =>
      el(
        "div",
        { class: `ruler ${side}`, "aria-hidden": "true" },
        labels.map((label) => el("span", {}, label)),
      );
    const topDown = range(rows).reverse();
    const lines = topDown.map((row) =>
      el(
        "div",
        { role: "row" },
        range(columns).map((column) => space(column, row)),
      ),
    );
    [this.links, this.trails, this.previewed] = ["links", "trails", "preview"].map((name) => svg("g", { class: name }));
    fill(
      this.root,
      ruler(
        "down",
        topDown.map((row) => row + 1),
      ),
      el(
        "div",
        { role: "grid", "aria-label": this.root.dataset.label, "aria-describedby": this.root.dataset.help },
        lines,
      ),
      svg(
        "svg",
        { class: "paths", viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": "true" },
        this.links,
        this.trails,
        this.previewed,
      ),
      ruler("across", range(columns).map(letter)),
    );
    this.#moveCursor(this.#cells.has(this.#cursor) ? this.#cursor : "A1");
  }

  #moveCursor(cell) {
    if (!cell) return;
    this.#cells.get(this.#cursor)?.setAttribute("tabindex", -1);
    this.#cursor = cell;
    this.#cells.get(cell).tabIndex = 0;
  }
}

function drawCell(node, cell, { terrain, ground, pieces, marks, heat, roads, outlines }, pictures) {
  const words = [
    cell,
    ground ?? "no space",
    ...roads.map(({ number }) => `track ${number}`),
    ...pieces.map((piece) => piece.label),
    ...outlines.map((part) => part.words),
    ...marks.map((mark) => mark.words),
    heat !== null && `used in ${percent(heat)} of games`,
  ];
  node.title = [...new Set(words.filter(Boolean))].join(", ");
  node.setAttribute("aria-label", node.title);
  node.dataset.terrain = terrain ?? "hole";
  node.classList.toggle(
    "movable",
    pieces.some((piece) => piece.tool),
  );
  // Figures that share a space stand side by side.
  const figures = pieces.filter(({ form }) => form === "figure" || form === "disc");
  const spread = (piece) =>
    figures.length > 1 &&
    figures.includes(piece) && { class: "shared", "--across": figures.indexOf(piece) / (figures.length - 1) - 0.5 };
  fill(
    node,
    roads.length > 0 && drawRoads(roads),
    pieces.map((piece) => picture(pictures[piece.picture], spread(piece) || {})),
    outlines.map(({ kind, tag, badges, active, edges, signed }) =>
      el(
        "span",
        { class: `area ${kind} ${edges.join(" ")} ${active ? "active" : ""}` },
        signed && (tag || badges ? el("b", {}, tag ?? badges.map((name) => picture(pictures[name]))) : icon(kind)),
      ),
    ),
    heat !== null &&
      el("span", { class: heat < 0.005 ? "heat unused" : "heat", "--heat": heat }, el("b", {}, Math.round(heat * 100))),
    marks.map(({ kind, text }) => kind && el("span", { class: `mark ${kind}` }, text && el("b", {}, text))),
  );
}
