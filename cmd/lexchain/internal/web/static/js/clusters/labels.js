// The names of groups, written over the map.

import { fill, h } from '../dom.js';
import { shorten } from '../text.js';

// More than mostLabels would hide the points, however far one zooms in.
const mostLabels = 200;

function median(values) {
  return Float32Array.from(values).sort()[values.length >> 1];
}

export function overlaps(a, b) {
  return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;
}

// centred returns the left of a box around x that stays on the screen.
export function centred(x, width, camera) {
  return Math.max(2, Math.min(camera.width - width - 2, x - width / 2));
}

export class Labels {
  element = h('div.map-labels', { 'aria-hidden': 'true' });
  labels = [];

  // set takes groups of {name, colour, members}, where members are numbers of points.
  set(groups, points) {
    const largest = groups.filter((group) => group.members.length).sort((a, b) => b.members.length - a.members.length);
    this.labels = largest.slice(0, mostLabels).map(({ name, colour, members }) => {
      const [first, ...rest] = name.split(', ');
      return {
        members,
        x: median(members.map((i) => points.x[i])),
        y: median(members.map((i) => points.y[i])),
        element: h('div.map-label', { '--colour': colour },
          h('b', shorten(first, 28)), rest.length > 0 && h('span', shorten(rest.slice(0, 2).join(', '), 28))),
      };
    });
    fill(this.element, this.labels.map((label) => label.element));
  }

  // measure must follow set, and any change of the map's size.
  measure() {
    for (const label of this.labels) [label.width, label.height] = [label.element.offsetWidth, label.element.offsetHeight];
  }

  // place moves the labels with the camera. One that would cover a larger group's
  // steps up or down, or else is hidden until there is room. It avoids the boxes
  // of obstacles where it can. place returns the labels' own boxes.
  place(camera, faded, obstacles) {
    const placed = [];
    const isFaded = (label) => faded[label.members[0]];
    for (const label of this.labels.toSorted((a, b) => isFaded(a) - isFaded(b))) {
      const { element, width, height } = label;
      const [x, y] = camera.toScreen(label.x, label.y);
      const left = centred(x, width, camera);
      const clearOf = (boxes) => (top) => !boxes.some((other) => overlaps({ left, top, width, height }, other));
      const onScreen = x >= 0 && x <= camera.width && y >= 0 && y <= camera.height;
      const free = onScreen ? [0.5, 0, 1, -0.5, 1.5].map((share) => y - share * height).filter(clearOf(placed)) : [];
      const top = free.find(clearOf(obstacles)) ?? free[0];
      element.style.opacity = top === undefined ? 0 : isFaded(label) ? 0.4 : 1;
      if (top === undefined) continue;
      element.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
      placed.push({ left, top, width, height });
    }
    return placed;
  }
}
