// What stands round a game: how to win, what its special spaces do, and what has happened.

import { byId, el, fill, picture, redraw } from "./dom.js";

export function showStory(position) {
  const { language = "en", labels = {}, howToWin = [], specials = [], turns = [], seats, pictures } = position ?? {};
  for (const node of byId("play").querySelectorAll("[data-spoken], [data-says]")) {
    node.lang = language;
    if (node.dataset.says in labels) node.textContent = labels[node.dataset.says];
  }
  redraw(byId("how-to-win"), howToWin, () => howToWin.map((line) => el("p", {}, line)));

  const special = ({ name, effects, picture: marker }) =>
    el("li", {}, picture(pictures[marker]), el("span", {}, el("b", {}, name), ". ", effects));
  byId("legend").hidden = !specials.length;
  redraw(byId("specials"), specials, () => specials.map(special));

  const entry = ({ player, chance, story }) =>
    el(
      "li",
      {},
      el("b", {}, seats[player].name),
      chance ? picture(pictures[chance.picture], { alt: ` ${chance.words} `, title: chance.words }) : " ",
      story.map((line) => [el("span", { class: { "+": "gain", "−": "loss" }[line[0]] }, line), " "]),
    );
  byId("log").start = position?.turn ?? 0;
  fill(byId("log"), turns.toReversed().map(entry));
}
