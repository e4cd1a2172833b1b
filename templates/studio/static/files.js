// The top bar: new, open, save, undo and redo.

import { byId, el, fill, toast } from "./dom.js";
import { send, upload } from "./draw_uploads.js";
import { request } from "./server.js";

const CONFIG = /\.(?:(toml|json)|ya?ml)(?:\.txt)?$|\.txt$/i;
const TEXT_FIELD = "#settings :is(input[type=text], textarea)";

function download(content, name) {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  el("a", { href: address, download: name }).click();
  URL.revokeObjectURL(address);
}

export function setUpFiles(config, { bundled, maxConfigBytes }) {
  /** A config, with any pictures and other files that it names. */
  async function open(chosen) {
    const texts = [];
    for (const file of chosen.length > 1 ? chosen.filter(({ name }) => CONFIG.test(name)) : chosen) {
      if (file.size > maxConfigBytes) {
        throw new Error(`${file.name} is past the limit of ${maxConfigBytes / 1024} KiB for a config.`);
      }
      texts.push({ file, ...(await (await send("PUT", "text", file)).json()) });
    }
    const { file, text } = texts.find((each) => /^\W*game\W/im.test(each.text)) ?? texts[0] ?? {};
    if (!file) throw new Error("None of those files is a config.");
    const files = {};
    for (const other of chosen.filter((each) => each !== file)) Object.assign(files, await upload(other));
    const syntax = CONFIG.exec(file.name)?.[1]?.toLowerCase() ?? "yaml";
    await config.open({ name: file.name, text, syntax, linked: false, files });
  }

  async function save() {
    // A field that is still being typed in counts.
    if (document.activeElement?.matches(TEXT_FIELD)) document.activeElement.dispatchEvent(new Event("change"));
    await config.refresh();
    const { name, text, linked, files } = config.file;
    if (!text.trim()) return toast("warning", "The text is empty, so nothing was saved. Undo brings the text back.");
    let refusal = "";
    if (linked) {
      try {
        await request("PUT", "config", { text, replaces: config.onDisk, files });
        config.saved(text, true);
        return toast("ok", `Saved ${name}.`);
      } catch (error) {
        refusal = error.message;
      }
    }
    const zip = config.sketch?.files && (await bundle(name).catch(() => null));
    download(zip || text, zip ? `${name.replace(/\.[^.]*$/, "")}.zip` : name);
    config.saved(text, false);
    if (refusal) toast("warning", `${refusal} Your version was downloaded instead.`);
    else if (config.sketch?.files && !zip) toast("warning", "Only the text could be downloaded, without its files.");
  }

  const bundle = async (name) => (await send("POST", "bundle", JSON.stringify({ ...config.order, name }))).blob();

  function showGallery() {
    const button = ({ file, time, shelf }) => {
      const onclick = () => {
        byId("gallery").close();
        config.open({ ...file, linked: file.linked && shelf === config.shelf.prefix, savedAs: null });
      };
      const when = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      return el("button", { type: "button", onclick }, el("b", {}, file.name), el("span", { class: "quiet" }, when));
    };
    const records = config.desk.unsaved;
    byId("kept-work").hidden = !records.length;
    fill(byId("kept-work").lastElementChild, records.map(button));
    byId("gallery").showModal();
  }

  byId("new").addEventListener("click", showGallery);
  for (const button of byId("gallery").querySelectorAll("[data-bundled]")) {
    button.addEventListener("click", () => {
      byId("gallery").close();
      config.open(bundled[button.dataset.bundled]);
    });
  }
  for (const button of document.querySelectorAll("[data-close]")) {
    button.addEventListener("click", () => button.closest("dialog").close());
  }
  byId("open").addEventListener("click", () => byId("picker").click());
  byId("picker").addEventListener("change", async ({ target }) => {
    if (target.files.length) await open([...target.files]).catch((error) => toast("error", error.message));
    target.value = "";
  });
  byId("save").addEventListener("click", save);
  byId("undo").addEventListener("click", () => config.undo());
  byId("redo").addEventListener("click", () => config.redo());

  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    const undoable = !byId("draw").hidden && !event.target.matches(TEXT_FIELD);
    if (key === "s") save();
    else if (key === "z" && undoable) event.shiftKey ? config.redo() : config.undo();
    else if (key === "y" && undoable) config.redo();
    else return;
    event.preventDefault();
  });

  config.watch(() => {
    const { name, text, linked } = config.file;
    const title = config.sketch?.title ?? name;
    byId("undo").setAttribute("aria-disabled", !config.canUndo);
    byId("redo").setAttribute("aria-disabled", !config.canRedo);
    byId("title").textContent = title;
    byId("file-name").textContent = linked && text !== config.onDisk ? `${name} · not saved` : name;
    byId("save").title = linked ? `Write ${name} (Ctrl+S)` : `Download ${name} (Ctrl+S)`;
    document.title = `${title} · boardgen studio`;
  });
}
