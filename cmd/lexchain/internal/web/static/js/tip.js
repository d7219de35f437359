// The one tooltip of the page.

import { fill } from './dom.js';

const tip = document.getElementById('tip');
const gap = 8;

// showTip puts content under a rectangle of the viewport, or over it if there is no room.
export function showTip({ left, top, bottom }, content) {
  fill(tip, content).hidden = false;
  const { width, height } = tip.getBoundingClientRect();
  const x = Math.max(gap, Math.min(left, document.documentElement.clientWidth - width - gap));
  const y = bottom + gap + height > innerHeight ? top - gap - height : bottom + gap;
  tip.style.translate = `${Math.round(x + scrollX)}px ${Math.round(y + scrollY)}px`;
}

export function hideTip() {
  tip.hidden = true;
}

addEventListener('keydown', (event) => event.key === 'Escape' && hideTip());
