// The camera: a turntable that answers to a mouse, fingers, keys and buttons.

const START = { around: -0.3, up: 0.8, distance: 1 };
const [TURN, ZOOM, RADIANS_A_PIXEL] = [Math.PI / 16, 1.2, 0.007];
const [FOCAL_LENGTH, NEAR, FAR] = [3.7, 0.1, 30];
/** The near edge looms large and the buttons lie below it, so the table's middle sits above the picture's. */
const LIFT = 0.25;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const canvas = document.querySelector("canvas");
const render = renderer(canvas, JSON.parse(document.getElementById("scene").textContent));
const view = { ...START };
let target = [0, 0, 0];
let due = false;

function change({ around = 0, up = 0, zoom = 1 } = {}) {
  view.around += around;
  view.up = clamp(view.up + up, -1.5, 1.55);
  view.distance = clamp(view.distance / zoom, 0.1, 2);
  if (!due) requestAnimationFrame(draw);
  due = true;
}

function draw() {
  due = false;
  const aspect = innerWidth / innerHeight;
  const lens = new DOMMatrix().scale(FOCAL_LENGTH / aspect, FOCAL_LENGTH);
  Object.assign(lens, { m33: (FAR + NEAR) / (NEAR - FAR), m34: -1, m43: (2 * FAR * NEAR) / (NEAR - FAR), m44: 0 });
  lens.m32 = -LIFT;
  const away = (view.distance * FOCAL_LENGTH) / Math.min(aspect, 1.15);
  render(
    lens
      .translate(0, 0, -away)
      .multiply(seenFrom(view))
      .translate(...target.map((value) => -value)),
  );
  document.body.dataset.view = Object.values(view).map((value) => value.toFixed(2));
}

function slide(right, down) {
  const scale = (2 * view.distance) / innerHeight;
  const { x, y, z } = seenFrom(view)
    .inverse()
    .transformPoint({ x: -right * scale, y: down * scale });
  target = [x, y, z].map((step, axis) => clamp(target[axis] + step, -1, 1));
}

function reset() {
  Object.assign(view, START);
  target = [0, 0, 0];
  change();
}

const KEYS = {
  ArrowLeft: () => change({ around: TURN }),
  ArrowRight: () => change({ around: -TURN }),
  ArrowUp: () => change({ up: TURN }),
  ArrowDown: () => change({ up: -TURN }),
  "+": () => change({ zoom: ZOOM }),
  "=": () => change({ zoom: ZOOM }),
  "-": () => change({ zoom: 1 / ZOOM }),
  Home: reset,
};
addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
for (const button of document.querySelectorAll("nav button"))
  button.addEventListener("click", KEYS[button.dataset.key]);

const fingers = new Map();
canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, event);
});
canvas.addEventListener("lostpointercapture", (event) => fingers.delete(event.pointerId));
canvas.addEventListener("pointermove", (event) => {
  const last = fingers.get(event.pointerId);
  if (!last) return;
  fingers.set(event.pointerId, event);
  const [right, down] = [event.clientX - last.clientX, event.clientY - last.clientY];
  const other = [...fingers.values()].find((finger) => finger !== event);
  const span = (finger) => Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY) || 1;
  if (!other && !event.shiftKey) return change({ around: -right * RADIANS_A_PIXEL, up: down * RADIANS_A_PIXEL });
  slide(right / fingers.size, down / fingers.size);
  change({ zoom: other ? span(event) / span(last) : 1 });
});
const wheel = (event) => {
  event.preventDefault();
  change({ zoom: ZOOM ** clamp(-event.deltaY / 100, -1, 1) });
};
canvas.addEventListener("wheel", wheel, { passive: false });
addEventListener("resize", () => change());
change();
