// The spinner's sectors or the die's faces, each a picture with a menu behind it.

import { byId, el, fill, picture, sentence } from "./dom.js";
import { stepper } from "./stepper.js";

const REMOVE = "remove";

export function setUpChance(config) {
  let drawn;

  // The change is worked out when its turn comes, so that quick presses add up.
  const change = (alter) =>
    config.edit(() => {
      const { key, sides, options, most } = config.sketch.chance;
      const value = alter(sides.map((side) => options[side].value));
      return value.length >= 1 && value.length <= most && { action: "set", key, value };
    });

  function sideMenu({ noun, sides, options }, index) {
    const choose = ({ target }) =>
      change((values) =>
        target.value === REMOVE ? values.toSpliced(index, 1) : values.with(index, options[target.value].value),
      );
    const { label, picture: name } = options[sides[index]];
    return el(
      "label",
      { title: label },
      name ? picture(config.sketch.pictures[name]) : el("b", {}, "?"),
      el(
        "select",
        { "aria-label": `${sentence(noun)} ${index + 1}`, "data-key": `side-${index}`, onchange: choose },
        options.map((option, value) => el("option", { value, selected: value === sides[index] }, option.label)),
        sides.length > 1 && el("option", { value: REMOVE }, `Remove this ${noun}`),
      ),
    );
  }

  config.watch(() => {
    const chance = config.sketch?.chance;
    if (!chance || JSON.stringify(chance) === drawn) return;
    drawn = JSON.stringify(chance);
    const resize = (by) => change((values) => (by > 0 ? [...values, chance.options[0].value] : values.slice(0, -1)));
    fill(
      byId("chance"),
      chance.picture && picture(config.sketch.pictures[chance.picture]),
      el(
        "div",
        {},
        el(
          "div",
          { class: "strip" },
          el("h2", { id: "chance-name" }, chance.label),
          stepper(`${sentence(chance.noun)}s`, chance.sides.length, chance.most, resize),
        ),
        el(
          "div",
          { class: "sides" },
          chance.sides.map((_, index) => sideMenu(chance, index)),
        ),
      ),
    );
  });
}
