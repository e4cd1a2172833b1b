// What the maker has already. Spools and bricks go in the config; the manifests of printed kits go with each job.

import { byId, counted, el, fill, iconButton, note, redraw, toast } from "./dom.js";
import { describe } from "./keys.js";
import { uploadButton } from "./uploads.js";
import { request } from "./server.js";

const SPOOLS = ["printer", "spools"];
const BRICKS = ["lego", "owned"];
const BRICK_LISTS = [".csv", ".xml", ".bsx"];

const item = (words, remove, ...before) =>
  el("li", {}, before, el("span", {}, words), iconButton("close", `Remove ${words}`, { onclick: remove }));

/** A list in the config, as it is written. An edit names one entry, so that the others keep their comments. */
function showList(config, key, list, adder, swatch = () => null) {
  const name = key.join(".");
  const typed = (index) => config.sketch.typed[`${name}[${index + 1}]`] ?? "?";
  const written = () => config.sketch?.entries[name]?.map(typed) ?? [];
  const entry = (words, place) => {
    const remove = () => {
      config.edit(() => {
        const all = written();
        const index = all.indexOf(words);
        return index >= 0 && { action: "remove", key: all.length > 1 ? [...key, index] : key };
      });
      adder.focus();
    };
    const [fault] = config.sketch.bricks[`${name}[${place + 1}]`]?.faults ?? [];
    return [
      item(words, remove, swatch(words)),
      fault && el("li", { class: "refused" }, `${words}: ${describe([fault])}`),
    ];
  };
  config.watch(() => redraw(list, [written(), config.sketch?.bricks], () => written().map(entry)));
  return written;
}

export function setUpSpools(config, colours) {
  const menu = byId("spool-colour");
  const named = (words) => Object.keys(colours).find((name) => name.toLowerCase() === words.toLowerCase());
  const swatch = (words) => el("i", { "--colour": colours[named(words)] ?? words });
  const spools = showList(config, SPOOLS, byId("spools"), menu, swatch);
  const option = (value) => el("option", { value }, value);
  fill(menu, el("option", { value: "" }, "Colour…"), Object.keys(colours).sort().map(option));
  byId("add-spool").addEventListener("click", () => {
    const { value } = menu;
    if (value) config.edit(() => !spools().map(named).includes(value) && { action: "add", key: SPOOLS, value });
    else menu.focus();
  });
}

export function setUpBricks(config, most) {
  const options = { words: "Add a list", label: "Add a list of your bricks", suffixes: BRICK_LISTS, most };
  const [adder, picker] = uploadButton(config, options, (value) => ({ action: "add", key: BRICKS, value }));
  fill(byId("add-bricks"), adder, picker);
  showList(config, BRICKS, byId("brick-lists"), adder);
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
  #kits;

  constructor(shelf, { maxOwnedBytes, mostOwned }) {
    super();
    Object.assign(this, { shelf, maxOwnedBytes, mostOwned });
    this.#kits = shelf.read("kits") ?? [];
    byId("add-kit").addEventListener("click", () => byId("kit-picker").click());
    byId("kit-picker").addEventListener("change", async ({ target }) => {
      const refusals = [];
      for (const file of target.files)
        await this.#add(file).catch(({ message }) => refusals.push(note("error", message)));
      fill(byId("kit-refusals"), refusals);
      target.value = "";
    });
    addEventListener("storage", ({ key }) => key === `${shelf.prefix}kits` && this.#show(shelf.read("kits") ?? []));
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
    const described = await request("POST", "kits", { name, data }, `Reading ${name}`);
    this.#change([...this.#kits, { id: crypto.randomUUID(), name, size, data, ...described }]);
  }

  #change(kits) {
    if (!this.shelf.write("kits", kits)) toast("warning", "This browser has no room to keep your kits for next time.");
    this.#show(kits);
  }

  #show(kits) {
    this.#kits = kits;
    this.#draw();
    this.dispatchEvent(new Event("change"));
  }

  #draw() {
    const entry = (kit) =>
      item(`${kit.title}, ${counted(kit.parts, "part")}`, () => {
        this.#change(this.#kits.filter((each) => each !== kit));
        byId("add-kit").focus();
      });
    fill(byId("owned-kits"), this.#kits.map(entry));
  }
}
