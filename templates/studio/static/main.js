// Starts the page: one config, and the views that watch it.

import { byId } from "./dom.js";
import { openConfig, setUpDraw } from "./draw_tab.js";
import { Judge } from "./judge.js";
import { Play } from "./play.js";
import { setUpSee } from "./see.js";
import { tabs } from "./tabs.js";
import { setUpTake } from "./take.js";
import { setUpTune } from "./tune.js";
import { setUpVerdict } from "./verdict.js";

const setup = JSON.parse(byId("setup").textContent);
const config = openConfig(setup);
const judge = new Judge(config);
const play = new Play(config, setup.bots);
const updateSee = setUpSee(config);
setUpVerdict(config, judge, setUpDraw(config, judge, setup));
setUpTune(config, judge);
setUpTake(config, judge, setup.run);

const chooseStep = tabs(byId("steps"), (step) => {
  config.shelf.write("step", step);
  play.update();
  updateSee();
});
chooseStep(config.shelf.read("step"));
config.refresh();
