// Building the kit and downloading it. A build goes on while the maker draws, and through a reload.

import { byId, el, icon, note, redraw } from "./dom.js";
import { JobSlot, jobStatus } from "./jobs.js";
import { kitView } from "./kit_view.js";
import { Unreachable, request } from "./server.js";
import { verdictNote } from "./verdict.js";

const WATCH_PAUSE = 2000;
const LOST = {
  silent: "The studio is not answering, so the zip cannot be downloaded. Is boardgen serve still running?",
  gone: "The studio no longer has this kit: it keeps them only while it runs. Build it again.",
};

/** Returns a function to call when the step changes. */
export function setUpTake(config, judge, owned) {
  const slot = new JobSlot("build", changed, { outlivesPage: true });
  const parts = () => [...byId("kit-parts").querySelectorAll(":checked")].map((box) => box.value);
  /** The last one that was finished: {id, subject, result}. Only another finished one replaces it. */
  let kit = config.shelf.read("kit");
  /** A key of LOST while the kit cannot be fetched, and `unknown` until the server has been asked. */
  let lost = "unknown";

  function changed() {
    if (slot.result) {
      kit = { id: slot.job.id, subject: slot.subject, result: slot.result };
      lost = null;
      config.shelf.write("kit", kit);
    }
    const underWay = slot.state === "running" && slot.job;
    config.shelf.write("building", underWay ? { id: slot.job.id, subject: slot.subject } : null);
    draw();
  }

  async function watchKit() {
    if (kit && lost !== "gone" && !byId("take").hidden) {
      const asked = kit;
      const answer = await request("GET", `jobs/${kit.id}`).catch((error) => error);
      if (asked === kit) lost = answer instanceof Unreachable ? "silent" : answer instanceof Error ? "gone" : null;
      draw();
    }
  }

  /** What has changed since a build was asked for, if anything. */
  function changeSince({ fingerprint, have }) {
    if (config.settled && fingerprint !== config.fingerprint) return "The layout has changed";
    return have === owned.signature ? null : "Your list of kits has changed";
  }

  function draw() {
    if (["failed", "stopped"].includes(slot.state) && changeSince(slot.subject)) slot.clear();
    const running = slot.state === "running";
    const unplayable = judge.findings.some(({ severity, code }) => severity === "error" && code !== "unprintable");
    byId("build").disabled = running || !config.fingerprint || parts().length === 0;
    if (config.sketch && !config.busy) byId("lego-style").value = config.sketch.values.lego.style;
    byId("stop-build").hidden = !running;
    byId("force-row").hidden = !unplayable || running;
    if (!unplayable && judge.verdict) byId("force").checked = false;
    redraw(byId("take-verdict"), [judge.standing, judge.findings], () => verdictNote(judge, { forPrinting: true }));
    redraw(byId("build-status"), slot.status, () =>
      slot.state === "stopped" ? note("info", "The build was cancelled.") : jobStatus(slot),
    );
    const change = kit && changeSince(kit.subject);
    const state = {
      lost: LOST[lost],
      outdated: change && `${change} since this kit was built. Build again to get the new one.`,
    };
    redraw(byId("kit"), [kit?.id, lost, state], () =>
      kit && lost !== "unknown"
        ? kitView(kit, state)
        : el("div", { class: "empty" }, icon("see"), "The kit, and what it costs, will appear here."),
    );
  }

  byId("build").addEventListener("click", () => {
    const force = byId("force").checked && !byId("force-row").hidden;
    const name = `${config.file.name.replace(/\.\w+$/, "")}.zip`;
    slot.start(
      { fingerprint: config.fingerprint, have: owned.signature, title: config.sketch.title, name },
      { ...config.order, only: parts(), force, have: owned.order },
    );
    byId("build-status").focus();
  });
  byId("stop-build").addEventListener("click", () => {
    slot.stop();
    byId("build").focus();
  });
  byId("kit-parts").addEventListener("change", draw);
  byId("lego-style").addEventListener("change", ({ target }) =>
    config.edit({ action: "set", key: ["lego", "style"], value: target.value }),
  );
  judge.watch(draw);
  owned.watch(draw);
  setInterval(watchKit, WATCH_PAUSE);

  const underWay = config.shelf.read("building");
  if (underWay) slot.resume(underWay.subject, underWay.id);
  return watchKit;
}
