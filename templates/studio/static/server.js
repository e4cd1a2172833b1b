// Talking to the studio's server.

export class Unreachable extends Error {}

export async function request(method, route, body) {
  let response;
  try {
    response = await fetch(`/api/${route}`, {
      method,
      headers: { "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      keepalive: method === "DELETE",
    });
  } catch {
    throw new Unreachable("The studio is not answering. Is boardgen serve still running? Your work is kept here.");
  }
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error ?? `The studio answered with error ${response.status}.`);
  return answer;
}

const isOver = (job) => job.state !== "waiting" && job.state !== "running";
const cancel = (id) => request("DELETE", `jobs/${id}`).catch(() => {});

/**
 * A place for one job at a time. Starting another, or clearing it, cancels the last and drops its result.
 * `state` is "idle", "running", "done" or "failed".
 */
export class JobSlot {
  state = "idle";
  subject = null;
  job = null;
  error = null;
  #ticket = null;

  constructor(kind, changed, { outlivesPage = false } = {}) {
    this.kind = kind;
    this.changed = changed;
    if (!outlivesPage) addEventListener("pagehide", () => this.state === "running" && this.clear());
  }

  get progress() {
    return this.job?.progress ?? {};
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
    return this.#follow(subject, () => request("GET", `jobs/${id}`));
  }

  clear() {
    if (this.job && !isOver(this.job)) cancel(this.job.id);
    this.#ticket = this.subject = this.job = this.error = null;
    this.state = "idle";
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
        job = await request("GET", `jobs/${job.id}`); // The server holds this a moment, so the loop does not spin.
      }
      if (ticket !== this.#ticket) return void (isOver(job) || cancel(job.id));
      if (job.state !== "done") throw new Error(job.error ?? "The job was cancelled.");
      Object.assign(this, { job, state: "done" });
    } catch (error) {
      if (ticket !== this.#ticket) return;
      Object.assign(this, { job: null, error: error.message, state: "failed" });
    }
    this.changed();
  }
}
