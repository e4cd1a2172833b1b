// What is known about the layout on the page. A result counts only while its fingerprint is the config's.

import { JobSlot } from "./server.js";

const PLAYTEST_PAUSE = 350;

export class Judge extends EventTarget {
  #wanted = null;
  #timer;

  constructor(config) {
    super();
    this.config = config;
    this.slot = new JobSlot("playtest", () => this.#changed());
    config.watch(() => this.#follow());
  }

  watch(listener) {
    this.addEventListener("change", listener);
  }

  /** The server's verdict on the current layout, or null. */
  get verdict() {
    const { fingerprint } = this.config;
    return fingerprint && fingerprint === this.slot.subject ? this.slot.result : null;
  }

  get faults() {
    return this.config.draft?.faults ?? [];
  }

  /** The findings that go with the board as it is drawn. */
  get findings() {
    return this.slot.result?.findings ?? this.config.draft?.findings ?? [];
  }

  get heat() {
    const heat = this.verdict?.heat;
    return heat && Object.keys(heat).length ? heat : null;
  }

  /** One of checking, unknown, faulty, testing, failed, playable, flawed and unplayable. */
  get standing() {
    const { config } = this;
    if (config.trouble) return "unknown";
    if (!config.settled) return "checking";
    if (this.faults.length) return "faulty";
    if (this.verdict) return this.verdict.verdict;
    if (this.findings.some(({ severity }) => severity === "error")) return "unplayable";
    return this.slot.state === "failed" ? "failed" : "testing";
  }

  /** The cells to outline on the board. */
  get areas() {
    return [
      ...this.faults.map(({ cells, cause }) => ({ cells, kind: "error", words: `fault: ${cause}` })),
      ...this.findings.map(({ cells, severity, code }) => ({ cells, kind: severity, words: `${severity}: ${code}` })),
    ];
  }

  retry() {
    if (this.config.fingerprint) this.slot.start(this.config.fingerprint, this.config.order);
  }

  #follow() {
    const { draft, fingerprint } = this.config;
    clearTimeout(this.#timer);
    if (draft && draft.fingerprint !== this.#wanted) {
      this.#wanted = draft.fingerprint;
      this.slot.clear();
    }
    if (fingerprint && this.slot.state === "idle") this.#timer = setTimeout(() => this.retry(), PLAYTEST_PAUSE);
    this.#changed();
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}
