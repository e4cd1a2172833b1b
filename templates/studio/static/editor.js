// Painting and dragging on the board, by mouse, finger or keyboard. The server turns each stroke into text.

import { BoardView, areNeighbours, clockView } from "./board.js";
import { reserveOf } from "./chapter.js";
import { announce, byId, counted, el, fill, icon, picture, redraw, toast } from "./dom.js";
import { stepper } from "./inputs.js";
import { spaceMenu } from "./spaces.js";
import { HAND, Toolbox } from "./toolbox.js";

const KEYS = "Keys: arrows and Enter; 1 to 9 for a tool.";
const SAMPLE_PIXELS = 8;

export class Editor {
  /** The piece that has been picked up. */
  #held = null;
  #stroke = null;
  /** The track as it is being drawn, until the server has it. */
  #path = null;

  constructor(config, judge, { maxSide, schemas }) {
    Object.assign(this, { config, judge, maxSide, schemas, root: byId("draw-board") });
    this.toolbox = new Toolbox(() => this.#hold(null));
    this.board = new BoardView(this.root, {
      activate: (cell) => this.#activate(cell),
      walked: (from, to, event) => this.#walk(from, to, event),
    });
    this.root.addEventListener("pointerdown", (event) => this.#press(event));
    this.root.addEventListener("keydown", (event) => this.#key(event));
    byId("heat").addEventListener("change", () => this.draw());
    config.watch(() => this.draw());
    judge.watch(() => this.draw());
  }

  draw() {
    const { sketch } = this.config;
    if (!sketch) return;
    this.toolbox.show(sketch);
    const tool = this.toolbox.current;
    const heat = byId("heat").checked ? this.judge.heat : null;
    const held = this.#held ? [{ cell: this.#held.cell, kind: "held", words: "picked up" }] : [];
    const regions = this.toolbox.tools
      .filter(({ id, kind, tag }) => kind === "region" && (tag || id === tool.id))
      .map(({ id, kind, label, tag, cells }) => ({ cells, kind, words: label, tag, active: id === tool.id }));
    const areas = [...regions, ...this.judge.areas];
    const board = this.#path ? { ...sketch.board, tracks: [{ cells: this.#path }], goals: [] } : sketch.board;
    this.board.show(board, sketch.pictures, { marks: held, heat, areas });
    this.root.classList.toggle("painting", tool !== HAND);
    byId("draw-help").textContent = this.#help(tool, heat);
    this.#drawSize(sketch.board);
    this.#drawBeside(sketch);
    redraw(byId("add-space"), sketch.game, () =>
      spaceMenu("Special space", this.config, this.schemas, (name) => this.#added(name)),
    );
  }

  takeTool(id) {
    this.toolbox.choose(this.toolbox.find(id) ?? HAND);
  }

  /** What a game of one's own has off the board. */
  #drawBeside({ values, tools, pictures, board }) {
    const waiting = tools
      .filter(({ key }) => key[2] === "pieces")
      .map(({ key, label, picture: name }) => ({ label, name, count: reserveOf(values, key[1])[key[3]] }))
      .filter(({ count }) => count);
    const deck = (values.cards ?? []).reduce((sum, { count = 1 }) => sum + count, 0);
    redraw(byId("draw-beside"), [waiting, deck, board.clock], () => [
      waiting.map(({ label, name, count }) =>
        el("span", { title: label }, picture(pictures[name], { alt: label }), `×${count}`),
      ),
      deck > 0 && el("span", {}, icon("cards"), counted(deck, "card")),
      clockView(board.clock, pictures),
    ]);
  }

  #help(tool, heat) {
    if (this.#held) return `Choose a space for ${this.#held.label}. Escape puts it back.`;
    if (heat) return "Heat map: in how many expert games out of 100 each space was used.";
    return byId("heat").checked
      ? "The heat map appears when this board has been playtested."
      : `${tool.help} ${matchMedia("(pointer: coarse)").matches ? "" : KEYS}`;
  }

  #drawSize({ columns, rows }) {
    if (`${columns}x${rows}` === this.drawnSize) return;
    this.drawnSize = `${columns}x${rows}`;
    const grow = (side) => (by) =>
      this.config.edit(() => {
        const { columns, rows } = this.config.sketch.board;
        const size = { columns, rows };
        size[side] += by;
        return size[side] >= 1 && size[side] <= this.maxSide && { action: "resize", ...size };
      });
    fill(
      byId("size"),
      stepper("Columns", columns, this.maxSide, grow("columns")),
      stepper("Rows", rows, this.maxSide, grow("rows")),
    );
  }

  #added(name) {
    this.toolbox.choose(HAND);
    toast("info", `${name} is on the board. Drag it into place, and name it under Settings.`);
  }

  #movableAt(cell) {
    return this.config.sketch.board.pieces.findLast((piece) => piece.cell === cell && piece.tool);
  }

  #hold(piece) {
    this.#held = piece;
    this.draw();
  }

  #drop(target) {
    const { tool, cell: source } = this.#held;
    this.#hold(null);
    if (target && target !== source) return this.config.edit({ action: "move", tool, source, target });
  }

  /** A stroke that starts on a cell that its tool already has rubs out. */
  #beginStroke(cell) {
    const tool = this.toolbox.current;
    this.#stroke = {
      tool: tool.id,
      erase: ["crowd", "region"].includes(tool.kind) && tool.cells.includes(cell),
      unsent: [],
      last: null,
    };
  }

  /** Cells gather while the server is busy, and go together. */
  #paint(cell) {
    const stroke = this.#stroke;
    if (!cell || cell === stroke.last) return;
    stroke.last = cell;
    if (stroke.unsent.push(cell) > 1) return;
    const { tool, erase } = stroke;
    return this.config.edit(() => ({ action: "paint", tool, erase, cells: stroke.unsent.splice(0) }), stroke);
  }

  async #activate(cell) {
    if (this.#held) await this.#drop(cell);
    else if (this.toolbox.current.kind === "path") await this.#tapPath(cell);
    else if (this.toolbox.current !== HAND) {
      this.#beginStroke(cell);
      await this.#paint(cell);
    } else {
      this.#hold(this.#movableAt(cell));
      return announce(this.#held ? `Picked up ${this.#held.label}.` : "Nothing to move here.");
    }
    announce(this.root.querySelector(`[data-cell=${cell}]`)?.title ?? "");
  }

  #walk(from, to, event) {
    const tool = this.toolbox.current;
    if (!event.shiftKey || tool === HAND) return;
    if (tool.kind === "path") return this.#editPath(({ cells }) => [from, to].reduce(extended, cells));
    if (this.#stroke?.last !== from || this.#stroke.tool !== tool.id) this.#beginStroke(from);
    this.#paint(from);
    this.#paint(to);
  }

  #key(event) {
    const tool = /^[1-9]$/.test(event.key) && !event.ctrlKey && !event.metaKey && this.toolbox.tools[event.key - 1];
    if (event.key === "Escape") this.#hold(null);
    if (!tool) return;
    this.toolbox.choose(tool);
    announce(tool.label);
  }

  #press(event) {
    const cell = this.board.cellAt(event.clientX, event.clientY);
    if (!cell || event.button !== 0 || !event.isPrimary) return;
    const piece = this.#movableAt(cell);
    const tool = this.toolbox.current;
    if (this.#held) this.#drop(cell);
    else if (tool.kind === "path") this.#drawPath(event, cell);
    else if (piece && (tool === HAND || (tool.id === piece.tool && tool.kind === "marker"))) this.#drag(event, piece);
    else if (piece?.tool === tool.id && tool.kind === "crowd") this.#drag(event, piece, () => this.#rubOut(cell));
    else if (tool !== HAND) this.#sweep(event, cell);
  }

  #rubOut(cell) {
    this.#hold(null);
    this.#beginStroke(cell);
    this.#paint(cell);
  }

  /** After a tap the piece stays in hand, unless there is a `tapped`. */
  #drag(event, piece, tapped) {
    const width = this.root.querySelector("[data-cell]").offsetWidth;
    const ghost = picture(this.config.sketch.pictures[piece.picture], { class: "ghost", width });
    this.#hold(piece);
    follow(event, {
      moved: ({ clientX, clientY }) => {
        Object.assign(ghost.style, { left: `${clientX}px`, top: `${clientY}px` });
        if (!ghost.isConnected) document.body.append(ghost);
      },
      ended: ({ type, clientX, clientY }) => {
        ghost.remove();
        const target = type === "pointerup" ? this.board.cellAt(clientX, clientY) : null;
        if (this.#held && target !== piece.cell) this.#drop(target);
        else if (this.#held) tapped?.();
      },
    });
  }

  #sweep(event, cell) {
    this.#beginStroke(cell);
    this.#paint(cell);
    this.#trace(event, (next) => this.#paint(next));
  }

  /** Calls `entered(cell)` along the pointer's way, since a quick hand skips cells between two events. */
  #trace(event, entered, ended) {
    let { clientX: x, clientY: y } = event;
    const moved = ({ clientX, clientY }) => {
      const samples = Math.ceil(Math.hypot(clientX - x, clientY - y) / SAMPLE_PIXELS);
      for (let done = 1; done <= samples; done++) {
        entered(this.board.cellAt(x + ((clientX - x) * done) / samples, y + ((clientY - y) * done) / samples));
      }
      [x, y] = [clientX, clientY];
    };
    follow(event, { moved, ended });
  }

  #isOpen(cell) {
    const { spaces, pieces } = this.config.sketch.board;
    return cell in spaces && !pieces.some((piece) => piece.cell === cell && piece.tool === "block");
  }

  /** `change(tool)` gives the track's cells, from the tool as it is when the edit's turn comes. */
  #editPath(change) {
    const { id } = this.toolbox.current;
    return this.config.edit(() => {
      const tool = this.config.sketch.tools.find((each) => each.id === id);
      const cells = change(tool).filter((cell) => this.#isOpen(cell));
      return (
        (cells.length || tool.cells.length) && {
          action: "paint",
          tool: id,
          erase: !cells.length,
          cells: cells.length ? cells : tool.cells,
        }
      );
    });
  }

  /** A tap adds a space at the end, or takes the last one off. */
  #tapPath(cell) {
    return this.#editPath(({ cells }) => (cell === cells.at(-1) ? cells.slice(0, -1) : [...new Set([...cells, cell])]));
  }

  /** A stroke goes on from where it starts on the track or beside its end. From anywhere else it is a new track. */
  #drawPath(event, start) {
    const old = this.#path ?? this.toolbox.current.cells;
    const goesOn = old.length > 0 && areNeighbours(old.at(-1), start);
    let path = old.includes(start) ? old.slice(0, old.indexOf(start) + 1) : [...(goesOn ? old : []), start];
    let hasMoved = false;
    const entered = (cell) => {
      if (!cell || cell === path.at(-1) || !this.#isOpen(cell)) return;
      hasMoved = true;
      this.#path = path = extended(path, cell);
      this.draw();
    };
    this.#trace(event, entered, async ({ type }) => {
      if (type === "pointerup") await (hasMoved ? this.#editPath(() => path) : this.#tapPath(start));
      if (this.#path === path) this.#path = null;
      this.draw();
    });
  }
}

/** Going back a space rubs out the last, and the track is never crossed. */
function extended(path, cell) {
  if (cell === path.at(-2)) return path.slice(0, -1);
  return path.includes(cell) ? path : [...path, cell];
}

/** Follow one pointer until it lifts. */
function follow({ pointerId }, { moved, ended = () => {} }) {
  const over = new AbortController();
  const listen = (type, listener) =>
    addEventListener(type, (event) => event.pointerId === pointerId && listener(event), { signal: over.signal });
  listen("pointermove", moved);
  for (const type of ["pointerup", "pointercancel"]) {
    listen(type, (event) => {
      over.abort();
      ended(event);
    });
  }
}
