// The titles of documents, written beside their points once few are in view.

import { get } from '../api.js';
import { fill, h } from '../dom.js';
import { heading, shorten } from '../text.js';
import { centred, overlaps } from './labels.js';

// Titles are fetched when the map has been still for pause milliseconds.
const pause = 120, longest = 30, gap = 8;

export class Captions {
  element = h('div.map-labels', { 'aria-hidden': 'true' });
  captions = new Map(); // by the number of a point

  // onload is called when there are new titles to place.
  constructor(keys, onload) {
    Object.assign(this, { keys, onload });
  }

  // place keeps the captions clear of each other and of the boxes that are taken.
  place(camera, points, inView, taken) {
    clearTimeout(this.timer);
    if (inView.some((i) => !this.captions.has(i))) this.timer = setTimeout(() => this.fetch(inView), pause);
    for (const [i, { element, width, height }] of this.captions) {
      const [x, y] = camera.toScreen(points.x[i], points.y[i]), left = centred(x, width, camera);
      const box = inView.includes(i) && !points.faded[i] && [
        { left, top: y + gap }, { left, top: y - gap - height },
        { left: x + gap, top: y - height / 2 }, { left: x - gap - width, top: y - height / 2 },
      ].map((corner) => ({ ...corner, width, height })).find((each) =>
        each.left >= 0 && each.left + width <= camera.width && !taken.some((other) => overlaps(each, other)));
      element.style.opacity = box ? 1 : 0;
      if (!box) continue;
      element.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
      taken.push(box);
    }
  }

  async fetch(wanted) {
    const previews = await get('previews', { key: wanted.map((i) => this.keys[i]) }).catch(() => ({}));
    this.captions = new Map(wanted.map((i) => [i, {
      element: h('div.map-label.caption', shorten(heading(previews[this.keys[i]] ?? { key: this.keys[i] }), longest)),
    }]));
    fill(this.element, [...this.captions.values()].map((caption) => caption.element));
    for (const caption of this.captions.values()) {
      [caption.width, caption.height] = [caption.element.offsetWidth, caption.element.offsetHeight];
    }
    this.onload();
  }
}
