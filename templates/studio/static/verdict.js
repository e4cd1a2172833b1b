// The verdict card: faults, findings, and the playtest's main figures.

import { byId, el, fill, icon, note, percent, progressBar, sentence } from "./dom.js";

const STANDINGS = {
  checking: ["wait", "Checking…", "Reading your change."],
  unknown: ["error", "Not checked", "This text has not been read."],
  faulty: ["error", "The config has faults", "Mend them on the board or in the text."],
  testing: ["wait", "Playtesting…", "The route proof found no fault."],
  failed: ["error", "The playtest failed", "There is no verdict yet."],
  playable: ["ok", "Playable", "Proofs and playtest found no flaw."],
  flawed: ["warning", "Flawed", "It can be played, but could be a better game."],
  unplayable: ["error", "Unplayable", "Mend this before you make it."],
};
const CELLS_NAMED = 6;

/** Advice puts what to type between backticks. */
const advice = (words) =>
  el(
    "span",
    {},
    words.split(/`([^`]+)`/).map((part, index) => (index % 2 ? el("code", {}, part) : part)),
  );

export function findingNote({ severity, code, message, hint }, links = []) {
  return note(
    severity,
    el("b", {}, message),
    hint && advice(hint),
    el("div", { class: "row" }, el("code", { class: "quiet" }, `${severity}: ${code}`), links),
  );
}

export function setUpVerdict(config, judge, { showCell, showLine }) {
  const drawn = {};

  // Redrawn only when changed, so that a button is not replaced under the pointer.
  function part(id, state, content) {
    const signature = JSON.stringify(state);
    if (drawn[id] !== signature) fill(byId(id), content());
    drawn[id] = signature;
  }

  const chip = (words, onclick) => el("button", { type: "button", class: "chip", onclick }, words);
  const cellChips = (cells) => cells.slice(0, CELLS_NAMED).map((cell) => chip(cell, () => showCell(cell)));

  const faultNote = ({ key, cause, fix, line, cells }) =>
    note(
      "error",
      el("b", {}, key ? `${key}: ${cause}` : sentence(cause)),
      fix && advice(fix),
      el("div", { class: "row" }, line && chip(`Line ${line}`, () => showLine(line)), cellChips(cells)),
    );

  judge.watch(() => {
    const { standing, faults, findings, slot } = judge;
    const [tone, heading, words] = STANDINGS[standing];
    byId("verdict").dataset.standing = standing;
    byId("verdict").setAttribute("aria-busy", config.busy);
    part("verdict-head", standing, () =>
      el("div", { class: tone }, icon(tone), el("div", {}, el("h2", {}, heading), el("p", {}, words))),
    );
    part("verdict-progress", [config.trouble, slot.state, slot.progress], () => [
      config.trouble && note("error", config.trouble),
      slot.state === "running" && progressBar(slot.progress),
      slot.state === "failed" &&
        note(
          "error",
          slot.error,
          chip("Try again", () => judge.retry()),
        ),
    ]);
    byId("verdict-body").classList.toggle("stale", !config.settled);
    byId("verdict-body").hidden = standing === "unknown";
    const notes = config.draft?.notes ?? [];
    part("verdict-body", [faults, findings, notes, slot.result && slot.subject], () => [
      faults.map(faultNote),
      findings.map((finding) => findingNote(finding, cellChips(finding.cells))),
      slot.result?.playtest && figures(slot.result.playtest, slot.result.seats),
      (slot.result?.close_calls ?? []).map(({ message }) => note("info", message)),
      notes.map((words) => note("info", words)),
    ]);
  });
}

function figures({ games, win_share, win_share_interval, mean_turns, endings, tie_rate }, seats) {
  const share = ({ name, colour }, seat) => {
    const [low, high] = win_share_interval[seat];
    const interval = `95% interval: ${percent(low)} to ${percent(high)}. The dotted line is an even share.`;
    return [
      el("span", {}, name),
      el(
        "div",
        { class: "share", role: "img", title: interval, "aria-label": interval },
        el("i", { class: "bar-fill", "--share": win_share[seat], "--colour": colour }),
        el("i", { class: "even", "--even": 1 / seats.length }),
        el("i", { class: "interval", "--low": low, "--high": high }),
      ),
      el("b", {}, percent(win_share[seat])),
    ];
  };
  const figure = (value, words) => el("div", {}, el("dt", {}, words), el("dd", {}, value));
  return [
    el(
      "div",
      { class: "shares" },
      el("h3", {}, `Wins in ${games.toLocaleString("en")} expert games`),
      seats.map(share),
    ),
    el(
      "dl",
      { class: "figures" },
      figure(Math.round(mean_turns / seats.length), "turns a player"),
      figure(percent(endings.home), "end at home"),
      figure(percent(tie_rate), "are tied"),
    ),
  ];
}
