// Building the kit and downloading it. A build goes on while the maker draws, and through a reload.

import { byId, el, fill, icon, note, progressBar } from "./dom.js";
import { JobSlot } from "./server.js";

const size = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

export function setUpTake(config, judge, run) {
  const slot = new JobSlot("build", changed, { outlivesPage: true });
  const parts = () => [...byId("kit-parts").querySelectorAll(":checked")].map((box) => box.value);
  let drawnKit;

  function changed() {
    config.shelf.write("build", slot.job && { run, id: slot.job.id, subject: slot.subject });
    draw();
  }

  function kit({ contents, bytes, warnings, preview }, outdated) {
    const name = `${config.file.name.replace(/\.\w+$/, "")}.zip`;
    const link = { class: `button ${outdated ? "" : "primary"}`, href: slot.fileAddress("kit.zip"), download: name };
    const entry = ({ name, files, bytes }) =>
      el(
        "li",
        {},
        el("code", {}, name),
        el("span", { class: "quiet" }, name.endsWith("/") ? `${files} files` : size(bytes)),
      );
    return [
      el(
        "div",
        { class: "strip" },
        el("h2", {}, outdated ? "An earlier kit" : "Your kit is ready"),
        el("a", link, icon("take"), `Download the zip (${size(bytes)})`),
      ),
      outdated && note("warning", "The layout has changed since this kit was built. Build again to get the new one."),
      preview && el("img", { src: slot.fileAddress(preview), alt: "The set-up game" }),
      warnings.map((warning) => note("warning", warning)),
      el("ul", {}, contents.map(entry)),
    ];
  }

  function draw() {
    const running = slot.state === "running";
    const unplayable = judge.findings.some(({ severity, code }) => severity === "error" && code !== "unprintable");
    byId("build").disabled = running || !config.fingerprint || parts().length === 0;
    byId("stop-build").hidden = !running;
    byId("force-row").hidden = !unplayable;
    fill(
      byId("build-status"),
      judge.standing === "faulty" && note("error", "The config has faults. Mend them under Draw first."),
      slot.error && note("error", slot.error),
    );
    const outdated = config.settled && slot.subject !== config.fingerprint;
    const signature = JSON.stringify([slot.state, slot.job?.id, slot.progress, outdated]);
    if (signature === drawnKit) return;
    drawnKit = signature;
    const empty = el("div", { class: "empty" }, icon("see"), "The kit will appear here.");
    fill(byId("kit"), slot.result ? kit(slot.result, outdated) : running ? progressBar(slot.progress) : empty);
  }

  byId("build").addEventListener("click", () => {
    const force = byId("force").checked && !byId("force-row").hidden;
    slot.start(config.fingerprint, { ...config.order, only: parts(), force });
    byId("stop-build").focus();
  });
  byId("stop-build").addEventListener("click", () => {
    slot.clear();
    changed();
    byId("build").focus();
  });
  byId("kit-parts").addEventListener("change", draw);
  judge.watch(draw);

  const earlier = config.shelf.read("build");
  if (earlier?.run === run) slot.resume(earlier.subject, earlier.id);
}
