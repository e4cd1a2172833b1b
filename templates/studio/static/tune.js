// The button that asks for the smallest change that mends a layout, and the dialog that offers it.

import { BoardView } from "./board.js";
import { announce, button, byId, el, fill, icon, note, redraw } from "./dom.js";
import { JobSlot, jobStatus } from "./jobs.js";
import { findingNote } from "./verdict.js";

export function setUpTune(config, judge, owned) {
  const dialog = byId("proposal");
  const board = new BoardView(byId("proposal-board"), { activate: () => {} });
  const slot = new JobSlot("tune", () => {
    draw();
    // The dialog waits to be asked for: opening by itself, it would take keys that were meant for the board.
    if (slot.result) announce(slot.result.summary);
  });
  const progress = el("div");

  // Only one shows at a time, and their shared key passes the focus on.
  const step = (onclick, ...words) => button({ "data-key": "tune", onclick }, words);

  function offer({ summary, mended, changes, after: findings, board: tuned, pictures }) {
    const marks = changes.flatMap(({ cells }, index) =>
      cells.map((cell) => ({ cell, kind: "changed", text: `${index + 1}`, words: `change ${index + 1}` })),
    );
    board.show(tuned, pictures, { marks });
    fill(
      byId("proposal-changes"),
      note(mended ? "ok" : "warning", summary),
      el(
        "ol",
        {},
        changes.map(({ text, reason }) => el("li", {}, el("b", {}, text), el("p", { class: "quiet" }, reason))),
      ),
      findings.map((finding) => findingNote(finding)),
    );
    dialog.showModal();
  }

  const start = () => slot.start(config.file, { ...config.order, have: owned.order });

  function content(mendable) {
    const { state, result, error } = slot;
    if (state === "running") return [progress, step(() => slot.stop(), "Stop tuning")];
    if (result?.changes.length)
      return [
        note(result.mended ? "ok" : "warning", result.summary),
        step(() => offer(result), icon("tune"), "See the tuned layout"),
      ];
    return [
      error && note("error", error),
      result && note("warning", result.summary),
      state === "stopped" && note("info", "Tuning was stopped. Nothing was changed."),
      mendable &&
        step(
          start,
          icon("tune"),
          owned.signature ? "Tune, with the pieces that you have" : "Tune: find the smallest mend",
        ),
    ];
  }

  function draw() {
    // An offer is a whole new text, so it stands only for the very text that it was made from.
    if (slot.subject && slot.subject !== config.file) {
      slot.clear();
      dialog.close();
    }
    const mendable =
      ["flawed", "unplayable", "unprintable"].includes(judge.standing) &&
      judge.findings.some(({ code }) => code !== "unprintable");
    redraw(progress, slot.status, () => jobStatus(slot));
    redraw(byId("tune"), [slot.state, mendable, owned.signature], () => content(mendable));
  }

  byId("accept").addEventListener("click", () => {
    config.open({ ...config.file, text: slot.result.text });
    dialog.close();
  });
  judge.watch(draw);
  owned.watch(() => {
    slot.clear();
    draw();
  });
}
