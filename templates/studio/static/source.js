// The config's text, with line numbers, a little colour, and its faults marked. A see-through textarea lies over it.

import { byId, el, fill } from "./dom.js";

const MAX_DRESSED_LINES = 2000;
const LINE = /^(\s*(?:- )?)([\w"-]+(?=\s*[:=]))?((?:"[^"]*"|[^#]|(?<=\S)#)*)(#.*)?$/;

function dress(line) {
  const [, indent = line, key, rest, comment] = (line.length < 400 && LINE.exec(line)) || [];
  return [indent, key && el("b", {}, key), rest, comment && el("i", {}, comment)];
}

export class SourceView {
  #drawn = null;

  constructor(config) {
    this.config = config;
    this.input = byId("source-text");
    this.input.addEventListener("input", () => config.type(this.input.value));
    config.watch(() => this.#draw());
  }

  showLine(number) {
    const lines = this.input.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
    byId("source-lines").children[number - 1]?.scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const { file, draft, settled } = this.config;
    const faulty = new Set(settled ? draft.faults.map((fault) => fault.line) : []);
    const signature = `${[...faulty]}\n${file.text}`;
    byId("source-tab").textContent = file.syntax.toUpperCase();
    if (signature === this.#drawn) return;
    this.#drawn = signature;
    if (this.input.value !== file.text) this.input.value = file.text;
    this.input.setAttribute("aria-invalid", faulty.size > 0);
    const lines = file.text.split("\n");
    fill(
      byId("source-lines"),
      lines
        .slice(0, MAX_DRESSED_LINES)
        .map((line, index) => el("div", { class: faulty.has(index + 1) && "faulty" }, dress(line))),
      lines.length > MAX_DRESSED_LINES && el("div", {}, lines.slice(MAX_DRESSED_LINES).join("\n")),
    );
  }
}
