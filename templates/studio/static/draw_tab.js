// Starts the Draw tab and the top bar's files.

import { setUpChance } from "./chance.js";
import { Config } from "./config.js";
import { byId } from "./dom.js";
import { setUpNotices } from "./draw_notices.js";
import { Editor } from "./editor.js";
import { setUpFiles } from "./files.js";
import { SettingsForm } from "./form.js";
import { SourceView } from "./source.js";
import { Shelf } from "./storage.js";
import { tabs } from "./tabs.js";

export const openConfig = (setup) => new Config(new Shelf(setup.shelf), setup);

/** Returns the ways in which a finding can point at its place. */
export function setUpDraw(config, judge, setup) {
  const editor = new Editor(config, judge, setup);
  const source = new SourceView(config);
  new SettingsForm(config, setup);
  setUpFiles(config, setup);
  setUpChance(config);
  setUpNotices(config);

  const chooseView = tabs(byId("config-tabs"));
  chooseView("source");
  return {
    showCell: (cell) => editor.board.focus(cell),
    showLine: (line) => {
      chooseView("source");
      source.showLine(line);
    },
  };
}
