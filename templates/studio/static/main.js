// Starts the page: one config, and the views that watch it.

import { setUpChance } from "./chance.js";
import { Config } from "./config.js";
import { byId } from "./dom.js";
import { Editor } from "./editor.js";
import { setUpFiles } from "./files.js";
import { SettingsForm } from "./form.js";
import { Judge } from "./judge.js";
import { Play } from "./play.js";
import { setUpSee } from "./see.js";
import { SourceView } from "./source.js";
import { Shelf } from "./storage.js";
import { tabs } from "./tabs.js";
import { setUpTake } from "./take.js";
import { setUpTune } from "./tune.js";
import { setUpVerdict } from "./verdict.js";

const setup = JSON.parse(byId("setup").textContent);
const config = new Config(new Shelf(setup.shelf), setup);
const judge = new Judge(config);
const editor = new Editor(config, judge, setup.maxSide);
const source = new SourceView(config);
const play = new Play(config, setup.bots);
const updateSee = setUpSee(config);
new SettingsForm(config, setup.schemas, setup.colours);
setUpFiles(config, setup);
setUpChance(config);
setUpTune(config, judge);
setUpTake(config, judge, setup.run);

const chooseConfigView = tabs(byId("config-tabs"));
chooseConfigView("source");
setUpVerdict(config, judge, {
  showCell: (cell) => editor.board.focus(cell),
  showLine: (line) => {
    chooseConfigView("source");
    source.showLine(line);
  },
});

const chooseStep = tabs(byId("steps"), (step) => {
  config.shelf.write("step", step);
  play.update();
  updateSee();
});
chooseStep(config.shelf.read("step"));
config.refresh();
