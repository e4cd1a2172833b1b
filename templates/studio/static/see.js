// The set-up game in 3D, and the rules sheet. Each is made when it is on show and its layout is new.

import { button, byId, el, fill, icon, morph, note, redraw } from "./dom.js";
import { JobSlot, jobStatus } from "./jobs.js";
import { FAULTY } from "./verdict.js";

/** `gameSubject()` gives the config of the game on the Play tab. Returns a function to call when the step changes. */
export function setUpSee(config, owned, gameSubject) {
  const reader = byId("reader");

  function read(page = 0) {
    reader.showModal();
    update();
    if (page) reader.querySelectorAll("img")[page]?.scrollIntoView();
  }

  const pages = (slot, shown) =>
    slot.result.pages.map(({ file, text }, index) => [
      shown(el("img", { src: slot.fileAddress(file), alt: `Page ${index + 1} of the rules sheet` }), index),
      el("p", { class: "unseen" }, text),
    ]);
  const enlarging = (image, index) => button({ title: "Read at full size", onclick: () => read(index) }, image);
  const download = (slot) =>
    el("a", { class: "button", href: slot.fileAddress("rules.pdf"), download: true }, icon("take"), "PDF");

  const rules = panel(
    "rules",
    () => !byId("see").hidden || reader.open,
    {
      rules: (slot) => [slot.result.warnings.map((warning) => note("warning", warning)), pages(slot, enlarging)],
      "reader-pages": (slot) => pages(slot, (image) => image),
    },
    (slot) => redraw(byId("rules-link"), slot.result && slot.job.id, () => slot.result && download(slot)),
  );
  const model = panel("model", () => !byId("see").hidden, {
    model: (slot) =>
      canDraw3d()
        ? el("iframe", {
            src: slot.fileAddress("model.html"),
            sandbox: "allow-scripts",
            title: "The set-up game in 3D",
          })
        : note("warning", "This browser has WebGL switched off. The kit's preview.png shows the same model."),
  });

  /** `views` gives what each element, by its id, shows of the finished job. */
  function panel(kind, isWanted, views, drawn = () => {}) {
    const source = () => (!byId("play").hidden && gameSubject()) || config;
    const subject = () => source().fingerprint && `${source().fingerprint} ${owned.signature}`;
    const start = () => slot.start(subject(), { ...source().order, have: owned.order });
    const slot = new JobSlot(kind, draw);

    function draw() {
      const faulty = config.settled && !subject();
      for (const [id, view] of Object.entries(views)) {
        const content = () => (slot.result ? view(slot) : jobStatus(slot, start));
        redraw(
          byId(id),
          [faulty, slot.job?.id, slot.status],
          faulty ? () => note("error", FAULTY) : content,
          slot.result ? fill : morph,
        );
      }
      drawn(slot);
    }

    return () => {
      if (config.settled && slot.subject !== subject()) slot.clear();
      if (subject() && slot.state === "idle" && isWanted()) start();
      draw();
    };
  }

  function update() {
    rules();
    model();
  }

  for (const opener of document.querySelectorAll("[data-read]")) opener.addEventListener("click", () => read());
  config.watch(update);
  owned.watch(update);
  return update;
}

function canDraw3d() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}
