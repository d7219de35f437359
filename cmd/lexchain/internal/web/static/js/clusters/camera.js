// Which part of the map is on the screen, and the gestures and keys that move it.

const mostZoom = 200, keyStep = 60, clickSlack = 5;
// margin is the share of the screen, at each edge, that the whole map leaves free.
const margin = 0.07;

export class Camera {
  // x and y are the place on the map that is in the middle of the screen.
  x = 0.5;
  y = 0.5;
  zoom = 1;
  width = 1;
  height = 1;

  // bounds is the {left, top, right, bottom} of the points.
  constructor(bounds, onmove) {
    this.bounds = bounds;
    this.onmove = onmove;
  }

  // scale is the pixels in one unit of the map. A zoom of 1 fits all the points.
  get scale() {
    const { left, top, right, bottom } = this.bounds;
    const fit = (pixels, extent) => pixels * (1 - 2 * margin) / Math.max(extent, 0.1);
    return this.zoom * Math.min(fit(this.width, right - left), fit(this.height, bottom - top));
  }

  toScreen(x, y) {
    return [(x - this.x) * this.scale + this.width / 2, (y - this.y) * this.scale + this.height / 2];
  }

  toMap(left, top) {
    return [(left - this.width / 2) / this.scale + this.x, (top - this.height / 2) / this.scale + this.y];
  }

  look(x, y, zoom = this.zoom) {
    const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
    Object.assign(this, { x: clamp(x, 0, 1), y: clamp(y, 0, 1), zoom: clamp(zoom, 1, mostZoom) });
    this.onmove();
  }

  reset() {
    this.look(0.5, 0.5, 1);
  }

  pan(right, down) {
    this.look(this.x - right / this.scale, this.y - down / this.scale);
  }

  // magnify keeps still the place that is under a point of the screen.
  magnify(factor, left = this.width / 2, top = this.height / 2) {
    const before = this.toMap(left, top);
    this.look(this.x, this.y, this.zoom * factor);
    const after = this.toMap(left, top);
    this.look(this.x + before[0] - after[0], this.y + before[1] - after[1]);
  }
}

// steer lets the wheel, dragging, pinching and keys on an element move a camera.
// A pointer that is not dragging calls onhover or onpick with (left, top, event).
export function steer(camera, element, { onhover, onpick }) {
  const pointers = new Map();
  let travelled = 0;
  const place = (event) => [event.offsetX, event.offsetY];

  element.addEventListener('wheel', (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 20 : 1);
    // A trackpad's pinch comes as small turns of the wheel with Ctrl.
    camera.magnify(Math.exp(-Math.max(-200, Math.min(200, pixels * (event.ctrlKey ? 5 : 1))) / 400), ...place(event));
  }, { passive: false });

  element.addEventListener('pointerdown', (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    travelled = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, place(event));
  });
  element.addEventListener('pointermove', (event) => {
    const last = pointers.get(event.pointerId), now = place(event);
    if (!last) return onhover(...now, event);
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    pointers.set(event.pointerId, now);
    travelled += apart(now, last);
    if (other) camera.magnify(Math.max(apart(now, other), 1) / Math.max(apart(last, other), 1), ...other);
    else camera.pan(now[0] - last[0], now[1] - last[1]);
  });
  element.addEventListener('pointerup', (event) => {
    if (pointers.delete(event.pointerId) && travelled < clickSlack) onpick(...place(event), event);
  });
  element.addEventListener('pointercancel', (event) => pointers.delete(event.pointerId));

  element.addEventListener('keydown', (event) => {
    const action = {
      ArrowLeft: () => camera.pan(keyStep, 0),
      ArrowRight: () => camera.pan(-keyStep, 0),
      ArrowUp: () => camera.pan(0, keyStep),
      ArrowDown: () => camera.pan(0, -keyStep),
      '+': () => camera.magnify(1.5),
      '=': () => camera.magnify(1.5),
      '-': () => camera.magnify(1 / 1.5),
      0: () => camera.reset(),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}
