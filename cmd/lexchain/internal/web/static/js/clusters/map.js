// The map of documents: a canvas with labels, a tooltip and zoom buttons.

import { get } from '../api.js';
import { h } from '../dom.js';
import { documentURL } from '../links.js';
import { noColour } from '../palette.js';
import { go } from '../router.js';
import { afterHeading, count, heading, shorten } from '../text.js';
import { hideTip, showTip } from '../tip.js';
import { Camera, steer } from './camera.js';
import { Captions } from './captions.js';
import { paint, pixel } from './dots.js';
import { Labels } from './labels.js';

// The pointer finds a point within reach pixels, and rests on it for hoverDelay
// milliseconds before its preview is fetched.
const reach = 14, hoverDelay = 40;
const mostCaptions = 80;

export class DocumentMap {
  labels = new Labels();
  ring = h('div.map-ring', { hidden: true });
  marked = -1; // the point in the ring
  kept = -1; // the point that has the ring when the pointer is on none

  // data is the answer of /api/map.
  constructor(data, lifetime) {
    const size = data.keys.length;
    this.keys = data.keys;
    this.captions = new Captions(data.keys, () => this.redraw());
    this.numbers = new Map(data.keys.map((key, i) => [key, i]));
    this.points = {
      x: Float32Array.from(data.x), y: Float32Array.from(data.y), colours: new Int32Array(size), faded: new Uint8Array(size),
    };
    const [x, y] = [this.points.x.toSorted(), this.points.y.toSorted()];
    this.camera = new Camera({ left: x[0], right: x.at(-1), top: y[0], bottom: y.at(-1) }, () => {
      this.dismissPreview();
      this.redraw();
    });
    this.canvas = h('canvas', {
      tabindex: 0,
      role: 'application',
      'aria-label': `Map of ${count(size, 'document')}. Arrow keys move it, plus and minus zoom. The list beside it has the same documents.`,
      onpointerleave: (event) => event.pointerType === 'touch' || this.hover(-1),
    });
    const button = (text, label, onclick) => h('button', { type: 'button', 'aria-label': label, title: label, onclick }, text);
    this.element = h('div.map', this.canvas, this.captions.element, this.labels.element, this.ring, h('div.map-zoom',
      button('+', 'Zoom in', () => this.camera.magnify(2)),
      button('−', 'Zoom out', () => this.camera.magnify(0.5)),
      button('⌂', 'Show the whole map', () => this.camera.reset())));

    steer(this.camera, this.canvas, {
      onhover: (left, top) => this.hover(this.pointAt(left, top)),
      onpick: (left, top, event) => this.pick(this.pointAt(left, top), event),
    });
    this.resizes = new ResizeObserver(() => this.resize());
    this.resizes.observe(this.element);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.redraw(), { signal: lifetime });
    lifetime.addEventListener('abort', () => {
      this.resizes.disconnect();
      this.dismissPreview();
    });
  }

  // setGroups colours and labels the points by groups of {name, colour, members}.
  setGroups(groups) {
    this.points.colours.fill(pixel(noColour));
    for (const { colour, members } of groups) {
      const value = pixel(colour);
      for (const i of members) this.points.colours[i] = value;
    }
    this.labels.set(groups, this.points);
    this.labels.measure();
    this.redraw();
  }

  // highlight fades every point whose number fails a test, or none if there is no test.
  highlight(test) {
    this.points.faded.forEach((_, i, faded) => { faded[i] = test && !test(i) ? 1 : 0; });
    this.redraw();
  }

  // keep rings the document with a key, or none, until another is kept.
  keep(key) {
    this.kept = this.marked = this.numbers.get(key) ?? -1;
    this.placeRing();
  }

  resize() {
    const { clientWidth: width, clientHeight: height } = this.element, ratio = Math.min(devicePixelRatio, 2);
    if (!width || !height) return;
    Object.assign(this.camera, { width, height });
    Object.assign(this.canvas, { width: Math.ceil(width * ratio), height: Math.ceil(height * ratio) });
    this.image = new ImageData(this.canvas.width, this.canvas.height);
    this.labels.measure();
    this.draw();
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      if (this.image && this.element.isConnected) this.draw();
    });
  }

  draw() {
    // The points together cover about the same share of the map, however many they are.
    const radius = Math.max(0.8, Math.min(6, 0.17 * this.camera.scale / Math.sqrt(this.keys.length * this.camera.zoom)));
    paint(this.image, this.points, this.camera, radius, pixel(getComputedStyle(this.element).getPropertyValue('--paper').trim()));
    this.canvas.getContext('2d').putImageData(this.image, 0, 0);
    const few = this.fewInView();
    const dots = few.map((i) => this.placeOf(i)).map(([x, y]) => ({ left: x - radius, top: y - radius, width: 2 * radius, height: 2 * radius }));
    this.captions.place(this.camera, this.points, few, [...dots, ...this.labels.place(this.camera, this.points.faded, dots)]);
    this.placeRing();
  }

  // fewInView returns the points on the screen, or none if they are too many to caption.
  fewInView() {
    const { camera, points: { x, y } } = this, found = [];
    const [left, top] = camera.toMap(0, 0), [right, bottom] = camera.toMap(camera.width, camera.height);
    for (let i = 0; i < x.length && found.length <= mostCaptions; i++) {
      if (x[i] >= left && x[i] <= right && y[i] >= top && y[i] <= bottom) found.push(i);
    }
    return found.length > mostCaptions ? [] : found;
  }

  placeOf(point) {
    return this.camera.toScreen(this.points.x[point], this.points.y[point]);
  }

  placeRing() {
    this.ring.hidden = this.marked < 0;
    if (this.marked >= 0) this.ring.style.translate = this.placeOf(this.marked).map((value) => `${value}px`).join(' ');
  }

  // pointAt returns the point nearest to a place on the screen, or −1 if none is in reach.
  pointAt(left, top) {
    const [atX, atY] = this.camera.toMap(left, top), { x, y } = this.points;
    let nearest = -1, least = (reach / this.camera.scale) ** 2;
    for (let i = 0; i < x.length; i++) {
      const square = (x[i] - atX) ** 2 + (y[i] - atY) ** 2;
      if (square < least) [nearest, least] = [i, square];
    }
    return nearest;
  }

  hover(point) {
    if (point === this.hovered) return;
    this.dismissPreview();
    this.hovered = point;
    this.marked = point < 0 ? this.kept : point;
    this.canvas.classList.toggle('on-point', point >= 0);
    this.placeRing();
    if (point >= 0) this.timer = setTimeout(() => this.preview(point), hoverDelay);
  }

  dismissPreview() {
    this.hovered = -2; // unknown, so that the next move of the pointer counts
    clearTimeout(this.timer);
    hideTip();
  }

  async preview(point) {
    const key = this.keys[point], previews = await get('previews', { key }).catch(() => ({}));
    const preview = previews[key] ?? { key, opening: '' };
    if (this.hovered !== point) return;
    showTip(this.ring.getBoundingClientRect(), [
      h('p.tip-title', heading(preview)),
      h('p', shorten(afterHeading(preview), 160)),
      h('p.quiet', [preview.key, preview.label].filter(Boolean).join(' · ')),
    ]);
  }

  // A finger cannot hover, so its first tap previews and its second opens.
  pick(point, event) {
    if (point < 0 || event.pointerType === 'touch' && point !== this.marked) this.hover(point);
    else if (event.ctrlKey || event.metaKey) open(documentURL(this.keys[point]));
    else go(documentURL(this.keys[point]));
  }
}
