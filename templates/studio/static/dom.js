// Making elements. Strings only ever become text nodes, so a maker's words cannot become markup.

const SVG = "http://www.w3.org/2000/svg";
const SLIP_PIXELS = 16;

export const byId = (id) => document.getElementById(id);

/** Listeners are looked up as they fire, so that `morph` can exchange them. */
function listen(node, name, listener) {
  node.listeners ??= {};
  if (!(name in node.listeners)) node.addEventListener(name.slice(2), (event) => node.listeners[name]?.(event));
  node.listeners[name] = listener;
}

function furnish(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) listen(node, name, value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

export const el = (tag, attributes = {}, ...children) => furnish(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  furnish(document.createElementNS(SVG, tag), attributes, children);

/** Replace a node's children. Focus stays with the child that has the same `data-key`. */
export function fill(node, ...children) {
  const focused = node.contains(document.activeElement) ? document.activeElement.dataset.key : undefined;
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  if (focused) node.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  return node;
}

/** As `fill`, but a node that is still wanted stays, with its focus, its open folds and what is being typed in it. */
export function morph(node, ...children) {
  patchChildren(node, el("div", {}, children));
}

function patchChildren(node, model) {
  const spare = new Set(node.childNodes);
  const identity = (child) => `${child.nodeName} ${child.dataset?.key ?? child.getAttribute?.("class")}`;
  const wanted = [...model.childNodes].map((fresh) => {
    const old = [...spare].find((child) => identity(child) === identity(fresh));
    spare.delete(old);
    return old ? patch(old, fresh) : fresh;
  });
  for (const child of spare) child.remove();
  wanted.forEach(
    (child, index) => child === node.childNodes[index] || node.insertBefore(child, node.childNodes[index]),
  );
}

function patch(node, model) {
  if (node.nodeType === Node.TEXT_NODE) return Object.assign(node, { data: model.data });
  const isField = node.matches("input[type=text], textarea");
  const isBeingTyped = isField && node === document.activeElement && node.value !== node.defaultValue;
  const { value } = model;
  for (const { name } of [...node.attributes])
    if (name !== "open" && !model.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value: text } of model.attributes) {
    if (name === "style") node.style.cssText = text;
    else if (node.getAttribute(name) !== text) node.setAttribute(name, text);
  }
  for (const [name, listener] of Object.entries(model.listeners ?? {})) listen(node, name, listener);
  patchChildren(node, model);
  if (isField && !isBeingTyped) node.value = value;
  return node;
}

const drawnFor = new WeakMap();

/** Fill a node only when `state` has changed, so that a button is not replaced under the pointer. */
export function redraw(node, state, content, draw = fill) {
  const signature = JSON.stringify([state]);
  if (drawnFor.get(node) !== signature) draw(node, content());
  drawnFor.set(node, signature);
}

/** The second half of a double click, or a key that is held down, presses only what is marked `data-repeats`. */
export function ignoreRepeats(root) {
  const ignore = (event) => {
    if (!event.target.closest("button:not([data-repeats], [role]), #play [data-cell]")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  let last = { x: 0, y: 0 };
  const onClick = (event) => {
    // A touch screen also counts two quick taps on neighbouring buttons as a double one.
    const isElsewhere = event.pointerType === "touch" && Math.hypot(event.x - last.x, event.y - last.y) > SLIP_PIXELS;
    if (event.detail > 1 && !isElsewhere) ignore(event);
    last = event;
  };
  root.addEventListener("click", onClick, true);
  root.addEventListener(
    "keydown",
    (event) => event.repeat && ["Enter", " "].includes(event.key) && ignore(event),
    true,
  );
}

export const icon = (name) =>
  svg("svg", { class: `icon icon-${name}`, "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));

export const button = (attributes, ...children) => el("button", { type: "button", ...attributes }, children);

export const chip = (words, onclick) => button({ class: "chip", onclick }, words);

export const iconButton = (name, label, attributes) =>
  button({ class: "square", title: label, "aria-label": label, ...attributes }, icon(name));

/** One of the server's SVG pictures. */
export const picture = (source, attributes = {}) =>
  el("img", { src: `data:image/svg+xml,${encodeURIComponent(source)}`, alt: "", draggable: "false", ...attributes });

export const note = (kind, ...children) => el("div", { class: `note ${kind}` }, icon(kind), el("div", {}, children));

/** Advice puts what to type between backticks. */
export const advice = (words) =>
  el(
    "span",
    {},
    words.split(/`([^`]+)`/).map((part, index) => (index % 2 ? el("code", {}, part) : part)),
  );

/** One number with its name, for a `dl.figures`. */
export const figure = (value, words, title) => el("div", { title }, el("dt", {}, words), el("dd", {}, value));

export function progressBar({ stage, done, total }, stop) {
  return el(
    "div",
    { class: "working" },
    el("span", {}, `${stage}…`),
    total ? el("span", { class: "quiet" }, `${done.toLocaleString("en")} of ${total.toLocaleString("en")}`) : null,
    stop,
    el("progress", { max: total || 1, value: total ? done : null, "aria-label": stage }),
  );
}

export function animate(node, frames, milliseconds) {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) node?.animate(frames, milliseconds);
}

export const percent = (share) => `${Math.round(share * 100)}%`;

/** Whole percentages that add up as the shares do. The largest remainders are rounded up. */
export function percentages(shares) {
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const whole = shares.map((share) => Math.floor(share * 100));
  const byRemainder = [...shares.keys()].sort(
    (one, other) => shares[other] * 100 - whole[other] - (shares[one] * 100 - whole[one]),
  );
  for (const index of byRemainder.slice(0, Math.round(sum(shares) * 100) - sum(whole))) whole[index] += 1;
  return whole.map((number) => `${number}%`);
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Say something to a screen reader alone. */
export function announce(message) {
  byId("announcer").textContent = message;
}

const TOAST_MILLISECONDS = 6000;
let toastTimer;

export function toast(kind, message) {
  fill(byId("toast"), note(kind, message));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MILLISECONDS);
}
