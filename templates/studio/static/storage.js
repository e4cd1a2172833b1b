// What survives a reload. Each config file that the server was started on has a shelf of its own.

export class Shelf {
  constructor(name, storage = () => localStorage) {
    this.storage = storage; // Even naming it can throw, where it is switched off.
    this.prefix = `boardgen:${name}:`;
  }

  read(key) {
    try {
      return JSON.parse(this.storage().getItem(this.prefix + key));
    } catch {
      return null;
    }
  }

  /** False when the browser's storage is full or switched off. */
  write(key, value) {
    try {
      this.storage().setItem(this.prefix + key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}

const MOST_KEPT = 8;

/**
 * The config in this tab, which no other tab can overwrite. A copy is listed for all tabs, so that it outlives this one.
 * A record is {id, shelf, time, file, readable, onDisk, run, unsaved, title, thumbnail}.
 */
export class Desk {
  #own = new Shelf("tab", () => sessionStorage);
  #shared = new Shelf("work");

  constructor(shelf) {
    this.shelf = shelf;
    this.before = this.#own.read("config");
    // A duplicated tab inherits all of this, but without having been left.
    this.id = (this.#own.read("left") && this.before?.id) || crypto.randomUUID();
    this.#own.write("left", false);
    addEventListener("pagehide", () => this.#own.write("left", true));
    addEventListener("pageshow", () => this.#own.write("left", false));
  }

  /** What this tab last held of this server's config, or else what any tab did. */
  get latest() {
    const records = [this.before, ...this.#records];
    return records.find((each) => each?.shelf === this.shelf.prefix) ?? this.shelf.read("config");
  }

  /** Work in other tabs, open or closed, that was never saved. */
  get unsaved() {
    return this.#records.filter((each) => each.unsaved && each.id !== this.id);
  }

  get history() {
    return this.#own.read("history") ?? {};
  }

  set history(steps) {
    this.#own.write("history", steps);
  }

  /** Leave what was kept so far in the list, and go on under a new entry. */
  setAside() {
    this.id = crypto.randomUUID();
  }

  /** False when the browser's storage is full or switched off. */
  keep(work) {
    const record = { ...work, id: this.id, shelf: this.shelf.prefix, time: Date.now() };
    const isStale = (each) => each.id === this.id || (each.file.text === work.file.text && each.shelf === record.shelf);
    const others = this.#records.filter((each) => !isStale(each) && (each.unsaved || each.shelf !== record.shelf));
    const records = [record, ...others.toSorted((one, other) => other.unsaved - one.unsaved)].slice(0, MOST_KEPT);
    const own = this.#own.write("config", record);
    return this.#shared.write("records", records) && own;
  }

  get #records() {
    return this.#shared.read("records") ?? [];
  }
}
