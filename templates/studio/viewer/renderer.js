// Draws the parts with WebGL: flat faces, daylight and one shadow map. The scene fits in the unit sphere, with z up.

const TABLE_TOP = [233, 230, 218];
const SHADOW_PIXELS = 2048;
const SUN = { around: -1.2, up: 0.9 };

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 corner;
uniform mat4 placement, camera;
out vec3 place;
out float height;
void main() {
  place = (placement * vec4(corner, 1)).xyz;
  height = corner.z;
  gl_Position = camera * vec4(place, 1);
}`;

const DEPTH_SHADER = "#version 300 es\nvoid main() {}";

const COLOUR_SHADER = `#version 300 es
precision highp float;
uniform highp sampler2DShadow shadows;
uniform mat4 sun;
uniform vec3 lower, upper;
uniform float swap;
in vec3 place;
in float height;
out vec4 colour;
void main() {
  const float TEXEL = 1.0 / ${SHADOW_PIXELS}.0;
  vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
  vec3 sunwards = -vec3(sun[0].z, sun[1].z, sun[2].z);
  vec3 seen = (sun * vec4(place + normal * TEXEL * 6.0, 1)).xyz * 0.5 + 0.5;
  seen.z = min(seen.z, 0.999); // The table runs on past the shadow map.
  float lit = 0.0;
  for (int tap = 0; tap < 9; tap++) lit += texture(shadows, seen + vec3(tap % 3 - 1, tap / 3 - 1, 0) * TEXEL) / 9.0;
  float light = 0.58 + 0.14 * normal.z + 0.28 * lit * max(dot(normal, sunwards), 0.0) / sunwards.z;
  colour = vec4((height > swap ? upper : lower) / 255.0 * light, 1);
}`;

/** Turns the world so that an eye at this bearing and elevation, in radians, looks down its z axis. */
const seenFrom = ({ around, up }) =>
  new DOMMatrix().rotate((up * 180) / Math.PI - 90, 0, 0).rotate(0, 0, (-around * 180) / Math.PI);

/** Returns a function that draws the scene through a camera's matrix. */
function renderer(canvas, { meshes, items, floor }) {
  const gl = canvas.getContext("webgl2");
  const bytes = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

  function program(fragmentShader) {
    const linked = gl.createProgram();
    for (const [kind, source] of [
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, fragmentShader],
    ]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(linked, shader);
    }
    gl.linkProgram(linked);
    gl.useProgram(linked);
    const names = ["placement", "camera", "sun", "lower", "upper", "swap"];
    return Object.fromEntries(names.map((name) => [name, gl.getUniformLocation(linked, name)]));
  }

  function upload(vertices, faces) {
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    for (const [target, data] of [
      [gl.ARRAY_BUFFER, vertices],
      [gl.ELEMENT_ARRAY_BUFFER, faces],
    ]) {
      gl.bindBuffer(target, gl.createBuffer());
      gl.bufferData(target, data, gl.STATIC_DRAW);
    }
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
    return { array, corners: faces.byteLength / Uint32Array.BYTES_PER_ELEMENT };
  }

  function draw(uniforms, camera, things) {
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix4fv(uniforms.camera, false, camera.toFloat32Array());
    for (const { shape, placement, colour, upper = colour, swap = 0 } of things) {
      gl.uniformMatrix4fv(uniforms.placement, false, placement);
      gl.uniform3fv(uniforms.lower, colour);
      gl.uniform3fv(uniforms.upper, upper);
      gl.uniform1f(uniforms.swap, swap);
      gl.bindVertexArray(shape.array);
      gl.drawElements(gl.TRIANGLES, shape.corners, gl.UNSIGNED_INT, 0);
    }
  }

  const shapes = meshes.map(({ vertices, faces }) => upload(bytes(vertices), bytes(faces)));
  const parts = items.map((item) => ({ ...item, shape: shapes[item.mesh] }));
  const table = {
    shape: upload(Float32Array.of(-4, -2, 0, 4, -2, 0, 0, 4, 0), Uint32Array.of(0, 1, 2)),
    placement: new DOMMatrix().translate(0, 0, floor).toFloat32Array(),
    colour: TABLE_TOP,
  };
  gl.enable(gl.DEPTH_TEST);
  gl.clearColor(...TABLE_TOP.map((value) => value / 255), 1);

  // Only the eye moves, so the shadows are drawn once.
  const sun = new DOMMatrix().scale(1, 1, -1).multiply(seenFrom(SUN));
  const shadows = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, shadows);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_PIXELS, SHADOW_PIXELS);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, shadows, 0);
  gl.viewport(0, 0, SHADOW_PIXELS, SHADOW_PIXELS);
  draw(program(DEPTH_SHADER), sun, parts);

  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.enable(gl.CULL_FACE); // So the table does not hide the parts' undersides.
  const uniforms = program(COLOUR_SHADER);
  gl.uniformMatrix4fv(uniforms.sun, false, sun.toFloat32Array());
  return (camera) => {
    Object.assign(canvas, { width: innerWidth * devicePixelRatio, height: innerHeight * devicePixelRatio });
    gl.viewport(0, 0, canvas.width, canvas.height);
    draw(uniforms, camera, [...parts, table]);
  };
}
