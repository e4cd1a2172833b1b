// Sending the maker's pictures and other files. The server answers with a plain name, which the config then uses.

import { el, icon } from "./dom.js";
import { complain, request } from "./server.js";

/** Returns {name: digest}. `others` are the uploads whose names it must not take. */
export async function upload(file, others = {}) {
  const query = new URLSearchParams([
    ["name", file.name],
    ...Object.entries(others).map((each) => ["taken", each.join(":")]),
  ]);
  const { name, digest } = await request("PUT", `files?${query}`, file, `Sending ${file.name}`);
  return { [name]: digest };
}

/** `editFor(name)` gives the edit that makes the config name the file, and `done()` is called after it. */
export function uploadButton(config, { words, label, suffixes, most, done }, editFor) {
  const onchange = async () => {
    const [file] = picker.files;
    try {
      if (file.size > most) throw new Error(`${file.name} is past the limit of ${most / 2 ** 20} MB.`);
      const files = await upload(file, config.file.files);
      await config.edit(() => editFor(Object.keys(files)[0]), null, files);
      done?.();
    } catch (error) {
      button.closest("dialog")?.close(); // It would hide the message.
      if (file) complain(error);
    }
    picker.value = "";
  };
  const accept = [...suffixes, ...(suffixes.includes(".jpg") ? ["image/jpeg"] : [])].join(",");
  const picker = el("input", { type: "file", hidden: true, accept, "data-upload": label, onchange });
  const attributes = { type: "button", class: !words && "square", title: label, "aria-label": label };
  const button = el("button", { ...attributes, onclick: () => picker.click() }, icon("open"), words);
  return [button, picker];
}
