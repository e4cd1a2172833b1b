// The top bar: new, open, save, undo and redo.

import { byId, el, toast } from "./dom.js";
import { upload } from "./uploads.js";
import { Cancelled, complain, request } from "./server.js";

const CONFIG = /\.(?:(toml|json)|ya?ml)(?:\.txt)?$|\.txt$/i;
const TEXT_FIELD = ":is(#settings, #maker) :is(input[type=text], textarea)";

export const isMissingFile = ({ cause }) => cause.includes("cannot be used here");

function download(content, name) {
  const address = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  el("a", { href: address, download: name }).click();
  URL.revokeObjectURL(address);
}

export function setUpFiles(config, { maxConfigBytes, maxUploadBytes }, showGallery) {
  async function uploadAll(chosen) {
    const files = {};
    for (const file of chosen) Object.assign(files, await upload(file));
    return files;
  }

  /** A config with the files that it names, a zip of them, or the files that the config on the page lacks. */
  async function open(chosen) {
    const large = chosen.find(({ size }) => size > maxUploadBytes);
    if (large) throw new Error(`${large.name} is past the limit of ${maxUploadBytes / 2 ** 20} MiB.`);
    const archive = chosen.find(({ name }) => /\.zip$/i.test(name));
    if (archive) return config.open({ ...(await request("PUT", "archive", archive, "Unpacking")), linked: false });
    const isLone = chosen.length === 1 && !config.draft?.faults.some(isMissingFile);
    const texts = [];
    for (const file of chosen.filter(({ name }) => isLone || CONFIG.test(name))) {
      if (file.size > maxConfigBytes) {
        throw new Error(`${file.name} is past the limit of ${maxConfigBytes / 1024} KiB for a config.`);
      }
      texts.push({ file, ...(await request("PUT", "text", file, `Reading ${file.name}`)) });
    }
    const { file, text } = texts.find((each) => /^\W*game\W/im.test(each.text)) ?? texts[0] ?? {};
    const files = await uploadAll(chosen.filter((each) => each !== file));
    if (!file) return config.open({ ...config.file, files: { ...config.file.files, ...files } });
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
    const zip = config.sketch?.files && (await bundle(name));
    download(zip || text, zip ? `${name.replace(/\.[^.]*$/, "")}.zip` : name);
    config.saved(text, false);
    if (refusal) toast("warning", `${refusal} Your version was downloaded instead.`);
    else if (config.sketch?.files && !zip) toast("warning", "Only the text could be downloaded, without its files.");
  }

  /** Null if the server cannot make it. */
  const bundle = (name) =>
    request("POST", "bundle", { ...config.order, name }, "Packing the zip").catch((error) => {
      if (error instanceof Cancelled) throw error;
      return null;
    });

  byId("new").addEventListener("click", showGallery);
  for (const button of document.querySelectorAll("[data-close]")) {
    button.addEventListener("click", () => button.closest("dialog").close());
  }
  byId("open").addEventListener("click", () => byId("picker").click());
  byId("picker").addEventListener("change", async ({ target }) => {
    if (target.files.length) await open([...target.files]).catch(complain);
    target.value = "";
  });
  byId("save").addEventListener("click", () => save().catch(complain));
  byId("undo").addEventListener("click", () => config.undo());
  byId("redo").addEventListener("click", () => config.redo());

  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    const undoable = !byId("draw").hidden && !event.target.matches(TEXT_FIELD);
    if (key === "s") save().catch(complain);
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
