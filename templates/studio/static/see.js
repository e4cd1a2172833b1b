// The set-up game in 3D, and the rules sheet. Each is made when this step is open and its layout is new.

import { byId, el, fill, icon, note, progressBar } from "./dom.js";
import { JobSlot } from "./server.js";

export function setUpSee(config) {
  const rules = panel("rules", (slot) => {
    const link = el("a", { class: "button", href: slot.fileAddress("rules.pdf"), download: true }, icon("take"), "PDF");
    fill(byId("rules-link"), link);
    const pages = slot.result.pages.map(({ file, text }, index) => [
      el("img", { src: slot.fileAddress(file), alt: `Page ${index + 1} of the rules sheet` }),
      el("p", { class: "unseen" }, text),
    ]);
    return [slot.result.warnings.map((warning) => note("warning", warning)), pages];
  });
  const model = panel("model", (slot) =>
    canDraw3d()
      ? el("iframe", { src: slot.fileAddress("model.html"), sandbox: "allow-scripts", title: "The set-up game in 3D" })
      : note("warning", "This browser has WebGL switched off. The kit's preview.png shows the same model."),
  );

  function panel(kind, content) {
    const root = byId(kind);
    const start = () => slot.start(config.fingerprint, config.order);
    const slot = new JobSlot(kind, () => {
      if (slot.state === "running") fill(root, progressBar(slot.progress));
      else if (slot.result) fill(root, content(slot));
      else fill(root, note("error", slot.error, el("button", { type: "button", onclick: start }, "Try again")));
    });
    return () => {
      if (!config.settled || (config.fingerprint && slot.subject === config.fingerprint)) return;
      slot.clear();
      fill(byId("rules-link"));
      if (config.fingerprint && !byId("see").hidden) start();
      else fill(root, note("error", "The config has faults. Mend them under Draw first."));
    };
  }

  function update() {
    rules();
    model();
  }

  config.watch(update);
  return update;
}

function canDraw3d() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}
