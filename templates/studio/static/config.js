// The config being worked on. Its text is the one truth: the board, the form and the verdict all come from it.

import { toast } from "./dom.js";
import { Unreachable, request } from "./server.js";

const UNDO_STEPS = 200;
const KEPT_UNDO_CHARACTERS = 500_000;
const KEPT_PICTURES = 200;
const TYPING_PAUSE = 200;
const TYPING_BURST = 1500;
const RETRY_PAUSE = 3000;

export class Config extends EventTarget {
  /** {name, text, syntax, linked}; `linked` marks the file that the server was started on. */
  file = null;
  /** The server's last reading of the text. */
  draft = null;
  /** The last text that could be drawn, and its sketch. They stand in while the text is unreadable. */
  readable = null;
  sketch = null;
  /** Why the server could not read the text, when it could not. */
  trouble = null;

  #past = [];
  #future = [];
  #pictures = {};
  #gesture = null;
  #queue = Promise.resolve();
  #pending = 0;
  #drafted = null;
  #timer;
  #burstTimer;

  constructor(shelf, { opened, named, run }) {
    super();
    Object.assign(this, { shelf, run });
    const kept = shelf.read("config");
    this.file = kept?.file ?? opened;
    this.readable = kept?.readable ?? null;
    ({ past: this.#past = [], future: this.#future = [] } = (kept && shelf.read("history")) ?? {});
    this.onDisk = opened.linked ? opened.text : null;
    if (kept && opened.linked && kept.onDisk !== opened.text) {
      this.#step(opened);
      toast("info", `${opened.name} has changed on disk. Undo brings back what you had here.`);
    } else if (
      kept &&
      named &&
      kept.run !== run &&
      (this.file.name !== opened.name || this.file.linked !== opened.linked)
    ) {
      this.#step(opened); // The maker has just asked for this config by name.
    }
  }

  /** False from the moment that the text changes until the server has read it. */
  get settled() {
    return this.#drafted === this.file;
  }

  /** Whether there are edits still to come back. Until they do, the page shows the config as it was. */
  get busy() {
    return this.#pending > 0;
  }

  /** Names the layout. Null unless the text on the page is known to have no faults. */
  get fingerprint() {
    return this.settled ? this.draft.fingerprint : null;
  }

  get order() {
    return { text: this.file.text, syntax: this.file.syntax };
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  watch(listener) {
    this.addEventListener("change", listener);
  }

  refresh() {
    return this.#enqueue(() => {});
  }

  open(file) {
    return this.#enqueue(() => this.#step(file));
  }

  type(text) {
    this.#step({ ...this.file, text }, "typing");
    clearTimeout(this.#burstTimer);
    this.#burstTimer = setTimeout(() => this.#gesture === "typing" && (this.#gesture = null), TYPING_BURST);
    this.#refreshAfter(TYPING_PAUSE);
    this.#changed();
  }

  /** Have the server change the text. Edits that share a `gesture` are undone together. */
  edit(edit, gesture = null) {
    return this.#enqueue(async () => {
      await this.#read();
      const before = this.file;
      const base = this.draft.sketch ? before : this.readable;
      const change = typeof edit === "function" ? edit() : edit;
      if (!base || !change) return;
      const draft = await this.#send(base, change);
      if (this.file !== before) return; // What was typed meanwhile wins.
      if (base !== before) toast("info", "Went on from the last text that could be read. Undo brings yours back.");
      if (draft.text !== before.text) this.#step({ ...base, text: draft.text }, gesture);
      this.#accept(draft);
    });
  }

  undo() {
    return this.#enqueue(() => this.#travel(this.#past, this.#future));
  }

  redo() {
    return this.#enqueue(() => this.#travel(this.#future, this.#past));
  }

  saved(text) {
    this.onDisk = text;
    this.#changed();
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.file);
    this.file = from.pop();
    this.#gesture = null;
    this.#keepHistory();
  }

  #step(file, gesture = null) {
    if (gesture === null || gesture !== this.#gesture) {
      this.#past = [...this.#past, this.file].slice(-UNDO_STEPS);
      this.#future = [];
      this.#keepHistory();
    }
    this.#gesture = gesture;
    this.file = file;
  }

  #enqueue(task) {
    this.#pending += 1;
    this.#changed();
    this.#queue = this.#queue.then(async () => {
      try {
        await task();
        await this.#read();
      } catch (error) {
        if (this.#drafted === this.file) toast("error", error.message);
        else this.trouble = error.message;
        if (error instanceof Unreachable && this.#drafted !== this.file) this.#refreshAfter(RETRY_PAUSE);
      }
      this.#pending -= 1;
      this.#changed();
    });
    return this.#queue;
  }

  async #read() {
    while (this.#drafted !== this.file) {
      const file = this.file;
      const draft = await this.#send(file);
      if (!draft.sketch && !this.sketch && this.readable) {
        this.sketch = (await this.#send(this.readable)).sketch;
      }
      if (file === this.file) this.#accept(draft);
    }
  }

  async #send({ text, syntax }, edit) {
    if (Object.keys(this.#pictures).length > KEPT_PICTURES) this.#pictures = {};
    const draft = await request("POST", "draft", { text, syntax, edit, known: Object.keys(this.#pictures) });
    if (draft.sketch) draft.sketch.pictures = Object.assign(this.#pictures, draft.sketch.pictures);
    return draft;
  }

  #accept(draft) {
    this.draft = draft;
    this.#drafted = this.file;
    this.trouble = null;
    if (draft.sketch) Object.assign(this, { sketch: draft.sketch, readable: this.file });
  }

  #refreshAfter(pause) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), pause);
  }

  #changed() {
    const kept = { file: this.file, readable: this.readable, onDisk: this.onDisk, run: this.run };
    const written = this.shelf.write("config", kept);
    if (!written && !this.warned) toast("warning", "This browser is not keeping your work. Save it before you reload.");
    this.warned = !written;
    this.dispatchEvent(new Event("change"));
  }

  #keepHistory() {
    const newest = (files) => {
      let room = KEPT_UNDO_CHARACTERS;
      return files.slice(files.findLastIndex((file) => (room -= file.text.length) < 0) + 1);
    };
    this.shelf.write("history", { past: newest(this.#past), future: newest(this.#future) });
  }
}
