// A game of one's own, made from pictures, one chapter at a time. Every press is an edit to the config's text.

import { Chapter } from "./chapter.js";
import { BasicChapters } from "./chapter_basics.js";
import { EffectChapters } from "./chapter_effects.js";
import { PieceChapter } from "./chapter_pieces.js";
import { button, byId, fill, icon, morph } from "./dom.js";
import { chapterKeys, keyName } from "./keys.js";
import { tabs } from "./tabs.js";

/** Each chapter is the method of its name in a class, and shows the faults of some keys. */
const CHAPTERS = {
  board: [BasicChapters, ["title", "board"]],
  players: [BasicChapters, ["players"]],
  pieces: [PieceChapter, ["pieces"]],
  tokens: [BasicChapters, ["tokens"]],
  spaces: [EffectChapters, ["spaces"]],
  cards: [EffectChapters, ["cards"]],
  luck: [BasicChapters, ["die", "spinner", "clock"]],
  end: [BasicChapters, ["end"]],
};

export class Chapters extends Chapter {
  #chapter = "board";
  #page = null;
  #shown = null;

  /** `takeTool(id)` puts a tool of the board in hand, and `showPanel(name)` picks the text, the form or this. */
  constructor(config, { schemas, colours }, { shelf, chooser, takeTool, showPanel }) {
    const shared = { schemas, colours, chooser, takeTool };
    super(config, shared);
    this.showPanel = showPanel;
    this.turnTo = tabs(byId("chapters"), (name) => {
      shelf.write("chapter", (this.#chapter = name));
      this.#page = new CHAPTERS[name][0](config, shared);
      if (!this.#shown) return;
      fill(this.root).scrollTop = 0;
      showPanel("maker");
      this.#offerTool();
      this.#draw();
    });
    this.turnTo(shelf.read("chapter"));
    config.addEventListener("opened", () => {
      this.#shown = null;
      this.turnTo("board");
    });
    config.watch(() => this.#draw());
  }

  #draw() {
    const { sketch, busy, settled, offline } = this.config;
    if (!sketch || busy || !(settled || offline)) return;
    const shown = chapterKeys(sketch).length > 0;
    byId("draw").classList.toggle("own", shown);
    byId("chapters").hidden = byId("maker-tab").hidden = !shown;
    if (shown !== this.#shown) {
      if (shown || !this.root.hidden) this.showPanel(shown ? "maker" : "source");
      if (shown) this.#offerTool();
    }
    this.#shown = shown;
    if (!shown) return;
    for (const tab of byId("chapters").children) {
      tab.classList.toggle("faulty", this.faults(...CHAPTERS[tab.dataset.name][1].map((name) => [name])).length > 0);
    }
    const next = byId("chapters").querySelector("[aria-selected=true] + button");
    const onclick = () => (next ? this.turnTo(next.dataset.name) : byId("play-tab").click());
    const onward = button(
      { class: "primary onward", onclick },
      next ? `Next: ${next.textContent}` : "Play it!",
      icon("forward"),
    );
    morph(this.root, this.#page[this.#chapter](), onward);
  }

  #offerTool() {
    const [token] = this.steps(["tokens"]);
    const tools = { board: this.hasTrack && "board.track", tokens: token && keyName(["tokens", token, "cells"]) };
    this.takeTool(tools[this.#chapter]);
  }
}
