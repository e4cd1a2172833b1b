// What the maker has already: spools, which go in the config, and printed kits, whose manifests go with each job.

import { byId, el, fill, iconButton, note, redraw, sentence } from "./dom.js";
import { request } from "./server.js";
import { recall, remember } from "./this_tab.js";

const SPOOLS = ["printer", "spools"];

const item = (words, remove, ...before) =>
  el("li", {}, before, el("span", {}, words), iconButton("close", `Remove ${words}`, { onclick: remove }));

export function setUpSpools(config, colours) {
  const menu = byId("spool-colour");
  const spools = () => config.sketch?.values.printer.spools ?? [];
  const change = (changed) =>
    config.edit(() => {
      const value = changed(spools());
      return value.length ? { action: "set", key: SPOOLS, value } : { action: "remove", key: SPOOLS };
    });
  const entry = (spool) => {
    const remove = () => {
      change((all) => all.filter((each) => each !== spool));
      menu.focus();
    };
    return item(spool, remove, el("i", { "--colour": colours[spool] ?? spool }));
  };

  const option = (value) => el("option", { value }, sentence(value));
  fill(menu, el("option", { value: "" }, "Colour…"), Object.keys(colours).sort().map(option));
  byId("add-spool").addEventListener("click", () => {
    const colour = menu.value;
    if (colour) change((all) => [...new Set([...all, colour])]);
    else menu.focus();
  });
  config.watch(() => redraw(byId("spools"), spools(), () => spools().map(entry)));
}

const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });

export class OwnedKits extends EventTarget {
  /** Each is {id, name, size, data, title, parts}. */
  #kits = recall("kits") ?? [];

  constructor({ maxOwnedBytes, mostOwned }) {
    super();
    Object.assign(this, { maxOwnedBytes, mostOwned });
    byId("add-kit").addEventListener("click", () => byId("kit-picker").click());
    byId("kit-picker").addEventListener("change", async ({ target }) => {
      const refusals = [];
      for (const file of target.files)
        await this.#add(file).catch(({ message }) => refusals.push(note("error", message)));
      fill(byId("kit-refusals"), refusals);
      target.value = "";
    });
    this.#draw();
  }

  /** For a job's `have`. */
  get order() {
    return this.#kits.map(({ name, data }) => ({ name, data }));
  }

  /** Changes whenever the list does. */
  get signature() {
    return this.#kits.map(({ id }) => id).join();
  }

  watch(listener) {
    this.addEventListener("change", listener);
  }

  async #add(file) {
    const { name, size } = file;
    if (this.#kits.length >= this.mostOwned) throw new Error(`${name}: the limit is ${this.mostOwned} kits.`);
    if (this.#kits.reduce((sum, kit) => sum + kit.size, size) > this.maxOwnedBytes) {
      const limit = `${this.maxOwnedBytes / 2 ** 20} MiB`;
      throw new Error(
        `${name} is past the limit of ${limit} for all manifests. Choose the manifest.json inside a kit.`,
      );
    }
    const data = await base64(file);
    if (this.#kits.some((kit) => kit.data === data)) throw new Error(`${name} is in the list already.`);
    const described = await request("POST", "kits", { name, data });
    this.#change([...this.#kits, { id: crypto.randomUUID(), name, size, data, ...described }]);
  }

  #change(kits) {
    this.#kits = remember("kits", kits);
    this.#draw();
    this.dispatchEvent(new Event("change"));
  }

  #draw() {
    const entry = (kit) =>
      item(`${kit.title}, ${kit.parts} parts`, () => {
        this.#change(this.#kits.filter((each) => each !== kit));
        byId("add-kit").focus();
      });
    fill(byId("owned-kits"), this.#kits.map(entry));
  }
}
