// Talking to the studio's server.

import { byId, chip, fill, progressBar, toast } from "./dom.js";

const PATIENCE = 1000;

export class Unreachable extends Error {}
export class Cancelled extends Error {}

export const complain = (error) => toast(error instanceof Cancelled ? "info" : "error", error.message);

/** What each request that has outlasted our patience is doing, by its controller. */
const slow = new Map();

function showSlow() {
  const [stage] = slow.values();
  const cancel = () => slow.forEach((_, controller) => controller.abort());
  const bar = fill(byId("slow"), stage && progressBar({ stage }, chip("Cancel", cancel)));
  (document.querySelector("dialog[open]") ?? document.body).append(bar); // Outside an open dialog it would be inert.
}

addEventListener("close", showSlow, true);

/** The body is data or a file, and so is the answer. With a `stage`, a slow request shows it and can be cancelled. */
export async function request(method, route, body, stage) {
  const controller = new AbortController();
  const timer = stage && setTimeout(() => slow.set(controller, stage) && showSlow(), PATIENCE);
  const isFile = body instanceof Blob;
  let response, answer;
  try {
    response = await fetch(`/api/${route}`, {
      method,
      headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json" },
      body: isFile ? body : JSON.stringify(body),
      keepalive: method === "DELETE",
      signal: controller.signal,
    });
    answer = await (response.headers.get("Content-Type") === "application/zip" ? response.blob() : response.json());
  } catch {
    if (controller.signal.aborted) throw new Cancelled("This was cancelled.");
    throw new Unreachable("The studio is not answering. Is boardgen serve still running? Your work is kept here.");
  } finally {
    clearTimeout(timer);
    if (slow.delete(controller)) showSlow();
  }
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}
