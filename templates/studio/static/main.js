// Starts the page: one config, and the views that watch it.

import { setUpChance } from "./chance.js";
import { Chapters } from "./chapters.js";
import { Chooser } from "./chooser.js";
import { Config } from "./config.js";
import { byId, ignoreRepeats } from "./dom.js";
import { Editor } from "./editor.js";
import { setUpFiles } from "./files.js";
import { SettingsForm } from "./form.js";
import { setUpGallery } from "./gallery.js";
import { Judge } from "./judge.js";
import { setUpNotices } from "./notices.js";
import { OwnedKits, setUpBricks, setUpSpools } from "./owned.js";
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
const thisTab = new Shelf("tab", () => sessionStorage);
const owned = new OwnedKits(new Shelf("owned"), setup);
const play = new Play(config, judge, thisTab, setup.bots);
const updateSee = setUpSee(config, owned, () => play.subject);
ignoreRepeats(document);

const editor = new Editor(config, judge, setup);
const source = new SourceView(config);
const chooser = new Chooser(config, setup);
const showGallery = setUpGallery(config);
const showPanel = tabs(byId("config-tabs"));
showPanel("source");
new SettingsForm(config, setup, chooser);
new Chapters(config, setup, { shelf: thisTab, chooser, showPanel, takeTool: (id) => editor.takeTool(id) });
setUpFiles(config, setup, showGallery);
setUpChance(config);
setUpNotices(config, showGallery);
setUpVerdict(config, judge, {
  showCell: (cell) => editor.board.focus(cell),
  showLine: (line) => {
    showPanel("source");
    source.showLine(line);
  },
});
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
