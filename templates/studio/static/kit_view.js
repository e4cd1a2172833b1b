// A finished kit: what it costs, what is left to buy, and what the zip holds.

import { advice, counted, el, figure, icon, note } from "./dom.js";

const size = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);
const tally = (count, noun) => figure(...counted(count, noun).split(" "));

/** `lost` says why it cannot be downloaded, and `outdated` what has changed since; either may be null. */
export function kitView({ id, subject, result }, { lost, outdated }) {
  const address = (name) => `/api/jobs/${id}/${name}`;
  const link = { class: `button ${outdated ? "" : "primary"}`, href: address("kit.zip"), download: subject.name };
  const view = ({ file, words }) => el("img", { src: address(file), alt: words });
  const entry = ({ name, files, bytes }) =>
    el(
      "li",
      {},
      el("code", {}, name),
      el("span", { class: "quiet" }, name.endsWith("/") ? counted(files, "file") : size(bytes)),
    );
  return [
    el(
      "div",
      { class: "strip" },
      el("h2", {}, lost || outdated ? `An earlier kit: ${subject.title}` : "Your kit is ready"),
      !lost && el("a", link, icon("take"), `Download the zip (${size(result.bytes)})`),
    ),
    (lost || outdated) && note("warning", lost ?? outdated),
    result.warnings.map((warning) => note("warning", advice(warning))),
    el(
      "div",
      { class: "overview" },
      !lost && el("div", {}, result.pictures.map(view)),
      el(
        "div",
        {},
        result.cost && cost(result.cost),
        leftToPrint(result.parts ?? []),
        result.lego && bricks(result.lego, !lost && address),
      ),
    ),
    el("ul", { class: "contents" }, result.contents.map(entry)),
  ];
}

function cost({ grams, minutes, hours, plates, swaps, spools, summary, hint }) {
  const spool = ({ colour, name, grams }) =>
    el("li", {}, el("i", { "--colour": colour }), `${name}, ${grams < 0.5 ? "under 1" : Math.round(grams)} g`);
  const time = minutes < 90 ? tally(Math.round(minutes), "minute") : figure(hours.toFixed(1), "hours");
  const figures = [tally(Math.round(grams), "gram"), time, tally(plates, "plate"), tally(swaps, "swap")];
  return el(
    "div",
    { id: "cost" },
    el("h3", {}, "To print"),
    plates
      ? [
          el("dl", { class: "figures" }, figures),
          el("ul", { class: "tags" }, spools.filter(({ grams }) => grams > 0).map(spool)),
        ]
      : note("ok", summary),
    hint && note("info", advice(hint)),
  );
}

/** Only beside kits that the maker has. Without them, everything is. */
function leftToPrint(parts) {
  const sum = (name) => parts.reduce((total, part) => total + part[name], 0);
  if (sum("toPrint") === sum("needed")) return null;
  const entry = ({ name, toPrint }) => toPrint > 0 && el("li", {}, `${toPrint} × ${name}`);
  return el(
    "div",
    { id: "left-to-print" },
    el("h3", {}, "Left to print"),
    el("p", {}, `You have ${sum("needed") - sum("toPrint")} of its ${counted(sum("needed"), "part")}.`),
    el("ul", { class: "tags" }, parts.map(entry)),
  );
}

/** `missing` is null unless the maker has listed their bricks. `address` is false once the kit has gone. */
function bricks({ parts, missing, lists }, address) {
  const count = (number, words) => figure(number.toLocaleString("en"), words);
  const shopping = missing !== null && [count(parts - missing, "you own"), count(missing, "left to buy")];
  const link = ({ file, words }) =>
    el("a", { class: "button chip", href: address(file), download: file }, icon("take"), words);
  return el(
    "div",
    { id: "bricks" },
    el("h3", {}, "In LEGO"),
    el("dl", { class: "figures" }, tally(parts, "part"), shopping),
    address && el("div", { class: "row" }, lists.map(link)),
  );
}
