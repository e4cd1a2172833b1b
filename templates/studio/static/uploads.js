// Sending the maker's pictures and other files. The server answers with a plain name, which the config then uses.

import { el, icon, toast } from "./dom.js";

/** A request whose body or answer is not JSON. */
export async function send(method, route, body) {
  const headers = { "Content-Type": typeof body === "string" ? "application/json" : "application/octet-stream" };
  const response = await fetch(`/api/${route}`, { method, headers, body }).catch(() => {
    throw new Error("The studio is not answering. Is boardgen serve still running?");
  });
  if (response.ok) return response;
  throw new Error((await response.json().catch(() => ({}))).error ?? `The studio answered with ${response.status}.`);
}

/** Returns {name: digest}. `others` are the uploads whose names it must not take. */
export async function upload(file, others = {}) {
  const query = new URLSearchParams([
    ["name", file.name],
    ...Object.entries(others).map((each) => ["taken", each.join(":")]),
  ]);
  const { name, digest } = await (await send("PUT", `files?${query}`, file)).json();
  return { [name]: digest };
}

/** `editFor(name)` gives the edit that makes the config name the file, and `done()` is called after it. */
export function uploadButton(config, { words, label, suffixes, most, done }, editFor) {
  const onchange = async () => {
    const [file] = picker.files;
    try {
      if (file.size > most) throw new Error(`${file.name} is past the limit of ${most / 2 ** 20} MB.`);
      button.setAttribute("aria-busy", true);
      const files = await upload(file, config.file.files);
      await config.edit(() => editFor(Object.keys(files)[0]), null, files);
      done?.();
    } catch (error) {
      button.closest("dialog")?.close(); // It would hide the message.
      if (file) toast("error", error.message);
    }
    button.removeAttribute("aria-busy");
    picker.value = "";
  };
  const accept = [...suffixes, ...(suffixes.includes(".jpg") ? ["image/jpeg"] : [])].join(",");
  const picker = el("input", { type: "file", hidden: true, accept, "data-upload": label, onchange });
  const attributes = { type: "button", class: !words && "square", title: label, "aria-label": label };
  const button = el("button", { ...attributes, onclick: () => picker.click() }, icon("open"), words);
  return [button, picker];
}
