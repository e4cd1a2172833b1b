// Starts the page: one config, and the views that watch it.

import { byId } from "./dom.js";
import { openConfig, setUpDraw } from "./draw_tab.js";
import { Judge } from "./judge.js";
import { OwnedKits, setUpBricks, setUpSpools } from "./owned.js";
import { Play } from "./play.js";
import { setUpSee } from "./see.js";
import { Shelf } from "./storage.js";
import { tabs } from "./tabs.js";
import { setUpTake } from "./take.js";
import { setUpTune } from "./tune.js";
import { setUpVerdict } from "./verdict.js";

const setup = JSON.parse(byId("setup").textContent);
const config = openConfig(setup);
const judge = new Judge(config);
const thisTab = new Shelf("tab", () => sessionStorage);
const owned = new OwnedKits(thisTab, setup);
const play = new Play(config, judge, thisTab, setup.bots);
const updateSee = setUpSee(config);
setUpVerdict(config, judge, setUpDraw(config, judge, setup));
setUpTune(config, judge, owned);
setUpSpools(config, setup.colours);
setUpBricks(config, setup.maxUploadBytes);
const updateTake = setUpTake(config, judge, owned);

const chooseStep = tabs(byId("steps"), (step) => {
  thisTab.write("step", step);
  document.body.dataset.step = step;
  play.update();
  updateSee();
  updateTake();
});
chooseStep(thisTab.read("step"));
config.refresh();
