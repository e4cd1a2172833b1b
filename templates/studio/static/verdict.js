// The verdict card: faults, findings, and the playtest's main figures.

import { advice, byId, chip, el, figure, icon, morph, note, percent, percentages, redraw, sentence } from "./dom.js";
import { isMissingFile } from "./files.js";
import { jobStatus } from "./jobs.js";

export const FAULTY = "The config has faults. Mend them under Draw first.";

const STANDINGS = {
  checking: ["wait", "Checking…", "Reading your change."],
  unknown: ["error", "Not checked", "This text has not been read."],
  faulty: ["error", "The config has faults", "Mend them on the board or in the text."],
  testing: ["wait", "Playtesting…", "The proofs found no fault."],
  updating: ["wait", "Checking…", "The board and rules are the same, so no game is played again."],
  stopped: ["info", "Not playtested", "The proofs found no fault."],
  failed: ["error", "The playtest failed", "There is no verdict yet."],
  playable: ["ok", "Playable", "Proofs and playtest found no flaw."],
  flawed: ["warning", "Flawed", "It can be played, but could be a better game."],
  unplayable: ["error", "Unplayable", "Mend this before you make it."],
  unprintable: ["error", "Cannot be printed", "It can still be played here, on paper or in LEGO."],
};
const CELLS_NAMED = 6;
const SITTING_OUT = "Casual games in which a player waits or passes five turns running.";

export function findingNote({ severity, code, message, hint }, links = []) {
  return note(
    severity,
    el("b", {}, message),
    hint && advice(hint),
    el("div", { class: "row" }, el("code", { class: "quiet" }, `${severity}: ${code}`), links),
  );
}

/** For the other steps: what is wrong with the layout, if anything. Only a kit is stopped by `unprintable`. */
export function verdictNote({ standing, findings }, { forPrinting = false } = {}) {
  if (standing === "faulty") return note("error", FAULTY);
  const [worst, ...more] = findings.filter(({ code }) => forPrinting || code !== "unprintable");
  if (!worst) return null;
  const grade = worst.severity === "error" ? "is unplayable" : "is flawed";
  const headline = `This layout ${worst.code === "unprintable" ? "cannot be printed" : grade}.`;
  const rest = more.length > 0 && ` The verdict under Draw has ${more.length} more.`;
  return note(worst.severity, el("span", {}, el("b", {}, headline), " ", worst.message, rest));
}

export function setUpVerdict(config, judge, { showCell, showLine }) {
  const cellChips = (cells) => cells.slice(0, CELLS_NAMED).map((cell) => chip(cell, () => showCell(cell)));

  const faultNote = ({ key, cause, fix, line, cells }) =>
    note(
      "error",
      el("b", {}, key ? `${key}: ${cause}` : sentence(cause)),
      fix && advice(fix),
      el("div", { class: "row" }, line && chip(`Line ${line}`, () => showLine(line)), cellChips(cells)),
      isMissingFile({ cause }) && chip("Find the file", () => byId("picker").click()),
    );

  judge.watch(() => {
    const { standing, faults, findings, played, firstLook, slot } = judge;
    const [tone, heading, words] = STANDINGS[standing];
    byId("verdict").dataset.standing = standing;
    byId("verdict").setAttribute("aria-busy", config.busy);
    const doubt = judge.verdict?.too_close_to_call ? " (a close call)" : "";
    redraw(byId("verdict-head"), [standing, doubt], () =>
      el("div", { class: tone }, icon(tone), el("div", {}, el("h2", {}, heading + doubt), el("p", {}, words))),
    );
    redraw(
      byId("verdict-progress"),
      [config.trouble, standing, slot.status],
      () =>
        config.trouble
          ? note("error", config.trouble, chip("Try again", () => config.refresh()))
          : ["testing", "failed", "stopped", "unprintable"].includes(standing) && jobStatus(slot, () => judge.retry()),
      morph,
    );
    byId("verdict-body").classList.toggle("stale", !config.settled);
    byId("verdict-body").hidden = standing === "unknown";
    const together = config.sketch?.values.end?.together;
    const notes = config.draft?.notes ?? [];
    redraw(byId("verdict-body"), [faults, findings, notes, played, firstLook], () => [
      faults.map(faultNote),
      findings.map((finding) => findingNote(finding, cellChips(finding.cells))),
      firstLook &&
        el(
          "div",
          { class: "first-look" },
          shares(firstLook, `A first look: ${firstLook.playtest.games} quick games`, together),
        ),
      played?.playtest && [
        shares(played, `Wins in ${played.playtest.games.toLocaleString("en")} expert games`, together),
        figures(played, config.sketch.values),
        specialSpaces(played.report.spaces ?? []),
      ],
      played?.report?.pure_luck &&
        note("info", "Nobody ever has a choice: it is a game of pure luck, as small children like."),
      (played?.close_calls ?? []).map(({ message }) => note("info", message)),
      notes.map((words) => note("info", words)),
    ]);
  });
}

function shares({ playtest: { win_share, win_share_interval }, seats }, heading, together) {
  const total = win_share.reduce((sum, share) => sum + share, 0);
  const texts = percentages(win_share);
  const bar = ({ name, colour }, seat) => {
    const [low, high] = win_share_interval[seat];
    const interval = `95% interval: ${percent(low)} to ${percent(high)}. The dotted line is an even share.`;
    return [
      el("span", {}, name),
      el(
        "div",
        { class: "share", role: "img", title: interval, "aria-label": interval },
        el("i", { class: "bar-fill", "--share": win_share[seat], "--colour": colour }),
        el("i", { class: "even", "--even": total / seats.length }),
        el("i", { class: "interval", "--low": low, "--high": high }),
      ),
      el("b", {}, texts[seat]),
    ];
  };
  const team = () => el("b", { class: "team" }, `Together you win ${percent(total)}.`);
  return el("div", { class: "shares" }, el("h3", {}, heading), together ? team() : seats.map(bar));
}

function figures({ playtest: { mean_turns, endings, tie_rate }, report, seats }, { end, clock }) {
  const turns = figure(Math.round(mean_turns / seats.length), "turns a player");
  const ties = !end?.together && figure(percent(tie_rate), "are tied");
  const own = () => [
    figure(Math.max(1, Math.round(report.casual.minutes)), "minutes"),
    turns,
    ties,
    clock && figure(percent(endings.clock ?? 0), `go to the ${clock.name}`),
  ];
  const stock = () => [
    turns,
    figure(percent(endings.home), "end at home"),
    ties,
    figure(percent(report.casual.sit_out_rate), "have someone sit out", SITTING_OUT),
  ];
  return el("dl", { class: "figures" }, end ? own() : stock());
}

function specialSpaces(kinds) {
  const use = ({ share_of_games }) => el("td", {}, percent(share_of_games));
  const row = ({ name, matters, expert, casual }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, name, !matters && el("span", { class: "quiet" }, " (never matters)")),
      use(expert),
      use(casual),
    );
  const headings = ["Share of games that use", "Expert", "Casual"].map((words) => el("th", { scope: "col" }, words));
  return (
    kinds.length > 0 &&
    el("table", { class: "uses" }, el("thead", {}, el("tr", {}, headings)), el("tbody", {}, kinds.map(row)))
  );
}
