// The config being worked on. Its text is the one truth: the board, the form and the verdict all come from it.

import { toast } from "./dom.js";
import { Cancelled, Unreachable, complain, request } from "./server.js";
import { Desk } from "./storage.js";

const UNDO_STEPS = 200;
const KEPT_UNDO_CHARACTERS = 500_000;
const KEPT_PICTURES = 200;
const TYPING_PAUSE = 200;
const TYPING_BURST = 1500;
const RETRY_PAUSE = 3000;
/** Advice that names one of these commands names the page's button instead. */
const BUTTONS = { new: "New", "themes --icons": "The picture button" };
const COMMAND = /`boardgen (new|themes --icons)\b[^`]*`/g;

export class Config extends EventTarget {
  /** {name, text, syntax, linked, files, savedAs}. `linked` marks the file that the server was started on, `files`
   * has the digest of each upload by its name, and `savedAs` is the text when it was last opened or downloaded. */
  file = null;
  /** The server's last reading of the text. */
  draft = null;
  /** The last text that could be drawn, and its sketch. They stand in while the text is unreadable. */
  readable = null;
  sketch = null;
  /** Why the server could not read the text, when it could not. */
  trouble = null;
  /** Whether the server has stopped answering. Only the text can be changed until it is back. */
  offline = false;
  /** {file, why}: unsaved work that the page could not start with. */
  displaced = null;

  #past = [];
  #future = [];
  #pictures = {};
  #gesture = null;
  #queue = Promise.resolve();
  #pending = 0;
  #cancels = 0;
  #drafted = null;
  #timer;
  #burstTimer;

  constructor(shelf, { opened, named, run }) {
    super();
    Object.assign(this, { shelf, run, desk: new Desk(shelf), onDisk: opened.linked ? opened.text : null });
    const { before, latest: kept, history } = this.desk;
    this.isFirstVisit = !kept && !named;
    const fresh = { ...opened, savedAs: opened.text };
    this.file = kept?.file ?? fresh;
    this.readable = kept?.readable ?? null;
    if (kept && kept === before) ({ past: this.#past = [], future: this.#future = [] } = history);

    const displace = (work, why) => {
      if (work.unsaved ?? true) this.displaced = { file: work.file, why };
      this.desk.setAside();
    };
    const another = this.file.name !== opened.name || this.file.linked !== opened.linked;
    const changedOnDisk = kept && opened.linked && kept.onDisk !== opened.text;
    if (changedOnDisk || (kept && named && kept.run !== run && another)) {
      if (this.file.text !== opened.text) {
        displace(kept, `${opened.name} ${changedOnDisk ? "has changed on disk" : "was opened"}`);
      }
      this.#step(fresh);
    } else if (before && before !== kept) {
      displace({ ...before, file: { ...before.file, linked: false } }, `The studio was started on ${opened.name}`);
    }
    this.#keepHistory();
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
    const { text, syntax, files } = this.file;
    return { text, syntax, files };
  }

  get unsaved() {
    return this.file.text !== (this.file.linked ? this.onDisk : this.file.savedAs);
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
    return this.#enqueue(() => {
      const isAnother = !("savedAs" in file && file.name === this.file.name);
      if (this.unsaved && isAnother) this.desk.setAside();
      this.#step({ savedAs: file.text, ...file });
      this.isFirstVisit = false;
      if (isAnother) this.dispatchEvent(new Event("opened"));
    });
  }

  type(text) {
    this.#step({ ...this.file, text }, "typing");
    clearTimeout(this.#burstTimer);
    this.#burstTimer = setTimeout(() => this.#gesture === "typing" && (this.#gesture = null), TYPING_BURST);
    this.#refreshAfter(TYPING_PAUSE);
    this.#changed();
  }

  /** Have the server change the text. Edits that share a `gesture` are undone together. `files` are uploads
   * that the edit names. */
  edit(edit, gesture = null, files = {}) {
    return this.#enqueue(async () => {
      await this.#read();
      const before = this.file;
      const readable = this.draft.sketch ? before : this.readable;
      const change = typeof edit === "function" ? edit() : edit;
      if (!readable || !change) return;
      const base = { ...readable, files: { ...readable.files, ...files } };
      const draft = await this.#send(base, change);
      if (this.file !== before) return; // What was typed meanwhile wins.
      if (readable !== before) toast("info", "Went on from the last text that could be read. Undo brings yours back.");
      if (draft.text !== before.text || Object.keys(files).length) this.#step({ ...base, text: draft.text }, gesture);
      this.#accept(draft);
    });
  }

  undo() {
    return this.#enqueue(() => this.#travel(this.#past, this.#future));
  }

  redo() {
    return this.#enqueue(() => this.#travel(this.#future, this.#past));
  }

  /** Say that this text is now in the linked file, or has been downloaded. */
  saved(text, toDisk) {
    if (toDisk) this.onDisk = text;
    else this.file.savedAs = text;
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
    const cancels = this.#cancels;
    this.#queue = this.#queue.then(async () => {
      try {
        // What waited behind a cancelled reading goes with it, or that would start again at once.
        if (cancels === this.#cancels) {
          await task();
          await this.#read();
        }
      } catch (error) {
        if (error instanceof Cancelled) this.#cancels += 1;
        const unreachable = error instanceof Unreachable;
        if (this.#drafted !== this.file) this.trouble = error.message;
        else if (!unreachable) complain(error);
        else if (!this.offline) toast("error", "That change was not made, as the studio is not answering.");
        this.offline = unreachable;
        if (unreachable) this.#refreshAfter(RETRY_PAUSE);
      }
      this.#pending -= 1;
      this.#changed();
    });
    return this.#queue;
  }

  async #read() {
    while (this.#drafted !== this.file || this.offline) {
      const file = this.file;
      const draft = await this.#send(file);
      if (!draft.sketch && !this.sketch && this.readable) {
        this.sketch = (await this.#send(this.readable)).sketch;
      }
      if (file === this.file) this.#accept(draft);
    }
  }

  async #send({ text, syntax, files }, edit) {
    if (Object.keys(this.#pictures).length > KEPT_PICTURES) this.#pictures = {};
    const order = { text, syntax, files, edit, known: Object.keys(this.#pictures) };
    const hasFiles = Object.keys(files ?? {}).length > 0;
    const draft = await request("POST", "draft", order, hasFiles ? "Reading your pictures and files" : "Checking");
    this.offline = false;
    for (const fault of draft.faults) fault.fix = fault.fix.replace(COMMAND, (_, name) => BUTTONS[name]);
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
    const { file, readable, onDisk, run, unsaved } = this;
    const { title, thumbnail } = this.sketch ?? {};
    const written = this.desk.keep({ file, readable, onDisk, run, unsaved, title, thumbnail });
    if (!written && !this.warned) toast("warning", "This browser is not keeping your work. Save it before you reload.");
    this.warned = !written;
    this.dispatchEvent(new Event("change"));
  }

  #keepHistory() {
    const newest = (files) => {
      let room = KEPT_UNDO_CHARACTERS;
      return files.slice(files.findLastIndex((file) => (room -= file.text.length) < 0) + 1);
    };
    this.desk.history = { past: newest(this.#past), future: newest(this.#future) };
  }
}
