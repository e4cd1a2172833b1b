// The top bar: new, open, save, undo and redo.

import { byId, el, toast } from "./dom.js";
import { request } from "./server.js";

const SYNTAXES = { toml: "toml", json: "json" };

/** Windows editors save UTF-16 and Windows-1252 as well as UTF-8. */
function decode(buffer) {
  const [first, second] = new Uint8Array(buffer);
  const wide = first === 0xff || second === 0 ? "utf-16le" : (first === 0xfe || first === 0) && "utf-16be";
  try {
    return new TextDecoder(wide || "utf-8", { fatal: true }).decode(buffer);
  } catch {
    return new TextDecoder("windows-1252").decode(buffer);
  }
}

export function setUpFiles(config, { bundled, maxConfigBytes }) {
  async function open(file) {
    if (file.size > maxConfigBytes) {
      return toast("error", `${file.name} is past the limit of ${maxConfigBytes / 1024} KiB for a config.`);
    }
    const text = decode(await file.arrayBuffer()).replace(/\r\n?/g, "\n");
    const syntax = SYNTAXES[file.name.split(".").pop().toLowerCase()] ?? "yaml";
    config.open({ name: file.name, text, syntax, linked: false });
  }

  async function save() {
    document.activeElement?.dispatchEvent(new Event("change")); // A field that is still being typed in counts.
    await config.refresh();
    const { name, text, linked } = config.file;
    if (linked) {
      try {
        await request("PUT", "config", { text, replaces: config.onDisk });
        config.saved(text);
        return toast("ok", `Saved ${name}.`);
      } catch (error) {
        toast("warning", `${error.message} Your version was downloaded instead.`);
      }
    }
    const address = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    el("a", { href: address, download: name }).click();
    URL.revokeObjectURL(address);
  }

  byId("new").addEventListener("click", () => byId("gallery").showModal());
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
    if (target.files.length) await open(target.files[0]);
    target.value = "";
  });
  byId("save").addEventListener("click", save);
  byId("undo").addEventListener("click", () => config.undo());
  byId("redo").addEventListener("click", () => config.redo());

  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    const inField = event.target.matches("#settings :is(input[type=text], textarea)");
    if (key === "s") save();
    else if (key === "z" && !inField) event.shiftKey ? config.redo() : config.undo();
    else if (key === "y" && !inField) config.redo();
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
