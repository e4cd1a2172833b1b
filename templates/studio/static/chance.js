// The spinner's sectors or the die's faces, each a picture with a menu behind it.

import { button, byId, el, fill, icon, picture, sentence } from "./dom.js";
import { stepper } from "./inputs.js";

export function setUpChance(config) {
  let drawn;
  let chosen = null;

  // The change is worked out when its turn comes, so that quick presses add up.
  const add = () =>
    config.edit(() => {
      const { key, sides, options, most } = config.sketch.chance;
      return sides.length < most && { action: "add", key, value: options[0].value };
    });

  const remove = (index = null) =>
    config.edit(() => {
      const { key, sides } = config.sketch.chance;
      return sides.length > 1 && { action: "remove", key: [...key, index ?? sides.length - 1] };
    });

  // Removing is no item of the menu, since the keys change a closed menu's item at once.
  function choose(index) {
    const { noun, sides } = config.sketch.chance;
    chosen = index !== null && index < sides.length && sides.length > 1 ? index : null;
    byId("chance")
      .querySelectorAll(".sides label")
      .forEach((label, place) => label.classList.toggle("chosen", place === chosen));
    const onclick = () =>
      chosen !== null && remove(chosen).then(() => (choose(null), byId("chance").querySelector("button").focus()));
    const words = `Remove ${noun} ${chosen + 1}`;
    fill(byId("remove-side"), chosen !== null && button({ onclick }, icon("close"), words));
  }

  function sideMenu({ key, noun, sides, options }, index) {
    const side = options[sides[index]];
    const typed = config.sketch.typed[`${key[0]}[${index + 1}]`];
    const onchange = ({ target }) =>
      config.edit({ action: "set", key: [...key, index], value: options[target.value].value });
    return el(
      "label",
      { title: side?.label ?? typed, class: !side && "faulty" },
      side?.picture ? picture(config.sketch.pictures[side.picture]) : el("b", {}, "?"),
      el(
        "select",
        {
          "aria-label": `${sentence(noun)} ${index + 1}`,
          "aria-invalid": !side && "true",
          "data-key": `side-${index}`,
          onchange,
          onfocus: () => choose(index),
        },
        !side && el("option", { selected: true, disabled: true }, typed),
        options.map((option, value) => el("option", { value, selected: value === sides[index] }, option.label)),
      ),
    );
  }

  config.watch(() => {
    const chance = config.sketch?.chance;
    const signature = JSON.stringify([chance, config.offline]);
    if (!chance || signature === drawn) return;
    drawn = signature;
    const resize = (by) => (by > 0 ? add() : remove());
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
          el("span", { id: "remove-side" }),
          stepper(`${sentence(chance.noun)}s`, chance.sides.length, chance.most, resize),
        ),
        el(
          "div",
          { class: "sides" },
          chance.sides.map((_, index) => sideMenu(chance, index)),
        ),
      ),
    );
    choose(chosen);
  });
}
