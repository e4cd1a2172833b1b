// The dialog that finds a picture among the icons, or takes a drawing of the maker's own.

import { button, byId, el, fill, note, picture } from "./dom.js";
import { request } from "./server.js";
import { uploadButton } from "./uploads.js";

const TYPING_PAUSE = 200;
const SUFFIXES = [".svg", ".png", ".jpg", ".jpeg", ".webp", ".heic"];

export const IDEAS = {
  figure: `dinosaur dragon unicorn pirate princess robot rocket car tractor train sailboat ghost cat dog rabbit horse fox
    fish hippo otter dove spider bug snowman hat-wizard user-astronaut person-running chess-knight`,
  thing: `egg treasure-chest gem star coins heart crown key apple-whole carrot cookie ice-cream candy-cane bone fish gift
    leaf tree moon sun bolt fire water shield-halved skull bomb mountain house`,
  clock: "volcano hourglass-half clock moon sun crow ghost fire water cloud-bolt snowflake dragon bomb meteor",
};

export class Chooser {
  #chosen = null;
  #ideas = "";
  #timer;
  #asked = 0;

  constructor(config, { maxUploadBytes }) {
    Object.assign(this, { config, maxUploadBytes, dialog: byId("chooser"), search: byId("chooser-word") });
    this.search.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#find(), TYPING_PAUSE);
    });
  }

  /** `editFor(art, isIcon)` gives the edit that uses the picture, and `done()` is called once it is made. */
  open(heading, ideas, editFor, done = () => {}) {
    const close = async (edited) => {
      this.dialog.close();
      await edited;
      done();
    };
    this.#ideas = ideas;
    this.#chosen = (name) => close(this.config.edit(() => editFor(name, true)));
    const options = { words: "Use my drawing", label: "Use my drawing", suffixes: SUFFIXES, most: this.maxUploadBytes };
    const upload = uploadButton(this.config, { ...options, done: close }, (name) => editFor(name, false));
    byId("chooser-name").textContent = heading;
    fill(byId("chooser-upload"), upload);
    fill(byId("chooser-icons"));
    this.search.value = "";
    this.dialog.showModal();
    this.#find();
  }

  async #find() {
    const typed = this.search.value.trim();
    const asked = ++this.#asked;
    const query = new URLSearchParams((typed ? [typed] : this.#ideas.split(/\s+/)).map((word) => ["word", word]));
    const offer = ([name, source]) =>
      button({ onclick: () => this.#chosen(name) }, picture(source), el("span", {}, name.replaceAll("-", " ")));
    const found = await request("GET", `icons?${query}`).then(
      (icons) => Object.entries(icons).map(offer),
      (error) => [note("error", error.message)],
    );
    const nothing = note("info", `No picture is called “${typed}”. Try another English word, or draw it yourself.`);
    if (asked === this.#asked) fill(byId("chooser-icons"), found.length ? found : nothing);
  }
}
