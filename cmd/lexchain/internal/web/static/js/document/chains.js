// A document's chains, each with a plot of where in the text it runs.

import { h } from '../dom.js';
import { colour } from '../palette.js';
import { describe } from '../sense.js';
import { number } from '../text.js';

const mostWords = 6;

function svg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// dispersion draws a tick for each part of the text that has the chain, the taller the more.
function dispersion(counts, most) {
  const ticks = counts.map((n, i) => (n ? `M${i + 0.5} 1v${-(0.3 + 0.7 * n / most).toFixed(3)}` : '')).join('');
  return svg('svg', { class: 'dispersion', viewBox: `0 0 ${counts.length} 1`, preserveAspectRatio: 'none', 'aria-hidden': true },
    svg('path', { d: ticks }));
}

// chainList makes a button of each chain, which calls choose with its number.
export function chainList(chains, choose) {
  const most = Math.max(...chains.flatMap((chain) => chain.dispersion));
  const buttons = chains.map((chain, i) => {
    const others = chain.words.filter((word) => word.toLowerCase() !== chain.word.toLowerCase());
    return h('button.chain', { type: 'button', title: describe(chain), '--colour': colour(i), onclick: () => choose(i + 1) },
      h('span.chain-head', h('b', chain.word), h('span.words', others.slice(0, mostWords).join(', ')), h('span.figure', number(chain.size))),
      dispersion(chain.dispersion, most));
  });
  return {
    element: h('ul.chains', buttons.map((button) => h('li', button))),
    select: (chosen) => buttons.forEach((button, i) => { button.ariaPressed = i + 1 === chosen; }),
  };
}
