// What is known about the layout on the page. A result counts only while its fingerprint is the config's.

import { JobSlot } from "./jobs.js";

const PLAYTEST_PAUSE = 350;

export class Judge extends EventTarget {
  /** Names the board and rules that the slot's games are played by. */
  #rules = null;
  /** The last verdict on them. After a change of looks it stands in, until the server has worded it anew. */
  #known = null;
  #timer;

  constructor(config) {
    super();
    this.config = config;
    this.slot = new JobSlot("playtest", () => {
      this.#known = this.slot.result ?? this.#known;
      this.#follow();
    });
    this.glance = new JobSlot("glance", () => this.dispatchEvent(new Event("change")));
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

  /** The verdict on the board and rules as they are drawn, or null. Its names may be a moment old. */
  get played() {
    return this.faults.length ? null : this.#known;
  }

  /** A few quick games, while the playtest has no result. */
  get firstLook() {
    return this.standing === "testing" ? this.glance.result : null;
  }

  get faults() {
    return this.config.draft?.faults ?? [];
  }

  /** The findings that go with the board as it is drawn. */
  get findings() {
    return this.played?.findings ?? this.config.draft?.findings ?? [];
  }

  get heat() {
    const heat = this.config.settled && this.played?.heat;
    return heat && Object.keys(heat).length ? heat : null;
  }

  /** One of checking, unknown, faulty, testing, updating, stopped, failed, playable, flawed, unplayable and unprintable. */
  get standing() {
    const { config } = this;
    if (config.trouble) return "unknown";
    if (!config.settled) return "checking";
    if (this.faults.length) return "faulty";
    const errors = (this.verdict ?? config.draft).findings.filter(({ severity }) => severity === "error");
    if (errors.length) return errors.every(({ code }) => code === "unprintable") ? "unprintable" : "unplayable";
    if (this.verdict) return this.verdict.verdict;
    if (["failed", "stopped"].includes(this.slot.state)) return this.slot.state;
    return this.played ? "updating" : "testing";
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
    const { slot } = this;
    const { draft, fingerprint } = this.config;
    clearTimeout(this.#timer);
    if (draft?.fingerprints && draft.fingerprints.playtest !== this.#rules) {
      this.#rules = draft.fingerprints.playtest;
      this.#known = null;
      slot.clear();
      this.glance.clear();
    }
    const isNew = fingerprint && !this.#known && this.glance.state === "idle";
    if (isNew && !draft.findings.some(({ severity }) => severity === "error"))
      this.glance.start(fingerprint, this.config.order);
    // Games that are under way are left to finish. The server keeps them, so asking again plays none.
    if (fingerprint && fingerprint !== slot.subject && slot.state !== "running")
      this.#timer = setTimeout(() => this.retry(), this.#known ? 0 : PLAYTEST_PAUSE);
    this.dispatchEvent(new Event("change"));
  }
}
