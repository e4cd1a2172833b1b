// The button that asks for the smallest change that mends a layout, and the dialog that offers it.

import { BoardView } from "./board.js";
import { byId, el, fill, icon, note, progressBar } from "./dom.js";
import { JobSlot } from "./server.js";
import { findingNote } from "./verdict.js";

export function setUpTune(config, judge) {
  const dialog = byId("proposal");
  const board = new BoardView(byId("proposal-board"), { activate: () => {} });
  const slot = new JobSlot("tune", () => {
    draw();
    if (slot.result?.changes.length && !byId("draw").hidden && !document.activeElement.matches("input, textarea"))
      offer(slot.result);
  });
  const progress = el("div");
  let drawn;

  const button = (onclick, ...words) => el("button", { type: "button", "data-key": "tune", onclick }, words);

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

  function dismiss() {
    slot.clear();
    draw();
  }

  function content(mendable) {
    const { state, result, error } = slot;
    if (state === "running") return [progress, button(dismiss, "Stop tuning")];
    if (result?.changes.length) return button(() => offer(result), icon("tune"), "See the tuned layout");
    return [
      error && note("error", error),
      result && note("warning", result.summary),
      mendable && button(() => slot.start(config.file, config.order), icon("tune"), "Tune: find the smallest mend"),
    ];
  }

  function draw() {
    // An offer is a whole new text, so it stands only for the very text that it was made from.
    if (slot.subject && slot.subject !== config.file) {
      slot.clear();
      dialog.close();
    }
    const mendable =
      ["flawed", "unplayable"].includes(judge.standing) && judge.findings.some(({ code }) => code !== "unprintable");
    if (slot.state === "running") fill(progress, progressBar(slot.progress));
    if (drawn !== `${slot.state} ${mendable}`) fill(byId("tune"), content(mendable));
    drawn = `${slot.state} ${mendable}`;
  }

  byId("accept").addEventListener("click", () => {
    config.open({ ...config.file, text: slot.result.text });
    dialog.close();
  });
  judge.watch(draw);
}
