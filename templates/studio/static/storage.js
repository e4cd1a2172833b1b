// What survives a reload. Each config file that the server was started on has a shelf of its own.

export class Shelf {
  constructor(name) {
    this.prefix = `boardgen:${name}:`;
  }

  read(key) {
    try {
      return JSON.parse(localStorage.getItem(this.prefix + key));
    } catch {
      return null;
    }
  }

  /** False when the browser's storage is full or switched off. */
  write(key, value) {
    try {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}
