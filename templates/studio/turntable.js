// `scene`, `camera`, `controls`, `renderer`, `tracklight` and `render` belong to trimesh's viewer.
(function takeOver() {
  if (typeof render !== "function" || !("controls" in window)) return;
  if (!window.controls) return void setTimeout(takeOver, 10);

  const START = { around: -0.4, up: 0.8, distance: 1.05 };
  const [TURN, ZOOM, RADIANS_A_PIXEL] = [Math.PI / 16, 1.2, 0.007];
  const SHADOW_PIXELS = 2048;
  const { clamp, degToRad } = THREE.MathUtils;
  const bounds = new THREE.Box3().setFromObject(scene);
  const { center, radius } = bounds.getBoundingSphere(new THREE.Sphere());
  const view = { ...START };
  const target = center.clone();
  let due = false;

  controls.dispose();
  controls.update = () => {};
  scene.background = new THREE.Color(0xe9e6da);
  tracklight.intensity = 0.16;
  const sky = new THREE.HemisphereLight(0xffffff, 0x55605a, 0.56);
  const sun = new THREE.DirectionalLight(0xffffff, 0.5);
  sky.position.set(0, 0, 1);
  sun.position
    .set(-0.7, -0.1, 0.7)
    .multiplyScalar(2 * radius)
    .add(center);
  sun.target.position.copy(center);
  sun.castShadow = true;
  sun.shadow.mapSize.set(SHADOW_PIXELS, SHADOW_PIXELS);
  sun.shadow.normalBias = (4 * radius) / SHADOW_PIXELS;
  Object.assign(sun.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, far: 4 * radius });
  Object.assign(renderer.shadowMap, { enabled: true, autoUpdate: false, needsUpdate: true }); // Only the eye moves.
  const faceted = new Map();
  scene.traverse((part) => {
    if (!part.isMesh) return;
    part.castShadow = part.receiveShadow = true;
    // Shadows need normals, which the file leaves out. With no corner shared, each face gets its own.
    if (!faceted.has(part.geometry)) faceted.set(part.geometry, part.geometry.toNonIndexed());
    part.geometry = faceted.get(part.geometry);
    Object.assign(part.material, { shadowSide: THREE.FrontSide, needsUpdate: true });
  });
  for (const geometry of faceted.values()) geometry.computeVertexNormals();
  const table = new THREE.Mesh(new THREE.CircleGeometry(2 * radius), new THREE.ShadowMaterial({ opacity: 0.18 }));
  table.position.set(center.x, center.y, bounds.min.z - 0.1);
  table.receiveShadow = true;
  scene.add(sky, sun, sun.target, table);
  camera = new THREE.PerspectiveCamera(30, innerWidth / innerHeight, radius / 20, radius * 30);
  camera.up.set(0, 0, 1);

  function change({ around = 0, up = 0, zoom = 1 } = {}) {
    view.around += around;
    view.up = clamp(view.up + up, -1.5, 1.55);
    view.distance = clamp(view.distance / zoom, 0.1, 2);
    if (!due) requestAnimationFrame(draw);
    due = true;
  }

  function draw() {
    due = false;
    const fits = radius / (Math.tan(degToRad(camera.fov / 2)) * Math.min(camera.aspect, 1.3));
    const level = Math.cos(view.up);
    camera.position.set(Math.sin(view.around) * level, -Math.cos(view.around) * level, Math.sin(view.up));
    camera.position.multiplyScalar(fits * view.distance).add(target);
    camera.lookAt(target);
    render();
    document.body.dataset.view = Object.values(view).map((value) => value.toFixed(2));
  }

  function slide(right, down) {
    const scale = (2 * radius * view.distance) / innerHeight;
    target.add(new THREE.Vector3(-right * scale, down * scale, 0).applyQuaternion(camera.quaternion));
    bounds.clampPoint(target, target);
  }

  function reset() {
    Object.assign(view, START);
    target.copy(center);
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
  document.querySelector("nav").hidden = false;

  const canvas = renderer.domElement;
  const fingers = new Map();
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", "The set-up game");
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
})();
