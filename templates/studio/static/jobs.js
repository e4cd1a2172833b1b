// Following the server's long jobs.

import { button, chip, note, progressBar } from "./dom.js";
import { request } from "./server.js";

const RETRY_PAUSE = 1000;

const isOver = (job) => job.state !== "waiting" && job.state !== "running";
const cancel = (id) => request("DELETE", `jobs/${id}`).catch(() => {});

/** The server holds this a moment, so a loop of them does not spin. Null if it did not answer. */
async function poll(id) {
  try {
    return await request("GET", `jobs/${id}`);
  } catch (error) {
    if (error.status === 404) throw error;
    return new Promise((resolve) => setTimeout(resolve, RETRY_PAUSE, null));
  }
}

/** How a job that is not done stands. With a `retry`, it can be cancelled here, and started again. */
export function jobStatus(slot, retry, firstStage = "Getting ready") {
  const { state, error, unreachable, progress } = slot;
  if (state === "stopped") return note("info", "This was cancelled.", chip("Start again", retry));
  if (error) return note("error", error, retry && chip("Try again", retry));
  if (unreachable) return note("warning", "The studio is not answering. This goes on as soon as it does.");
  const stop = retry && button({ class: "chip", "data-key": "stop", onclick: () => slot.stop() }, "Cancel");
  const stage = slot.job?.state === "waiting" ? "Waiting to start" : progress.stage || firstStage;
  return state === "running" && progressBar({ ...progress, stage }, stop);
}

/**
 * A place for one job at a time. Starting another, or clearing it, cancels the last and drops its result.
 * `state` is "idle", "running", "done", "failed" or "stopped".
 */
export class JobSlot {
  state = "idle";
  subject = null;
  job = null;
  error = null;
  /** Whether the server has stopped answering about a job that may well be running still. */
  unreachable = false;
  #ticket = null;

  constructor(kind, changed, { outlivesPage = false } = {}) {
    this.kind = kind;
    this.changed = changed;
    if (!outlivesPage) addEventListener("pagehide", () => this.state === "running" && this.clear());
  }

  get progress() {
    return this.job?.progress ?? {};
  }

  /** All that `jobStatus` shows. */
  get status() {
    return [this.state, this.error, this.unreachable, this.state === "running" && [this.job?.state, this.progress]];
  }

  get result() {
    return this.state === "done" ? this.job.result : null;
  }

  fileAddress(name) {
    return `/api/jobs/${this.job.id}/${name}`;
  }

  /** `subject` says what the job is about, such as a layout's fingerprint. */
  start(subject, order) {
    return this.#follow(subject, () => request("POST", "jobs", { kind: this.kind, ...order }));
  }

  resume(subject, id) {
    return this.#follow(subject, () => ({ id, state: "running" }));
  }

  clear() {
    if (this.job && !isOver(this.job)) cancel(this.job.id);
    this.#ticket = this.subject = this.job = this.error = null;
    this.state = "idle";
    this.unreachable = false;
  }

  /** As `clear`, but it keeps its subject, so that nothing starts it again unasked. */
  stop() {
    const { subject } = this;
    this.clear();
    Object.assign(this, { subject, state: "stopped" });
    this.changed();
  }

  async #follow(subject, begin) {
    this.clear();
    const ticket = (this.#ticket = Symbol());
    Object.assign(this, { subject, state: "running" });
    this.changed();
    try {
      let job = await begin();
      while (ticket === this.#ticket && !isOver(job)) {
        this.job = job;
        this.changed();
        const news = await poll(job.id);
        if (ticket === this.#ticket) this.unreachable = !news;
        job = news ?? job;
      }
      if (ticket !== this.#ticket) return void (isOver(job) || cancel(job.id));
      if (job.state !== "done") throw new Error(job.error ?? "The job was cancelled.");
      Object.assign(this, { job, state: "done" });
    } catch (error) {
      if (ticket !== this.#ticket) return;
      Object.assign(this, { job: null, error: error.message, state: "failed", unreachable: false });
    }
    this.changed();
  }
}
