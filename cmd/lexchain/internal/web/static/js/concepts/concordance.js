// The uses of a word or a concept, each in its context.

import { get } from '../api.js';
import { h, section, walkWithArrows } from '../dom.js';
import { documentURL, url } from '../links.js';
import { count, number } from '../text.js';

const pageSize = 20;

function line({ key, start, length, left, word, right, sense }) {
  return h('li', h('a', { href: documentURL(key, `${start},${length}`), title: [key, sense].filter(Boolean).join(' · ') },
    h('span.left', h('span', left)), h('span.right', h('b', word), right)));
}

// concordance takes the parameters of the view, for its links to other pages of lines.
export async function concordance(word, kinds, parameters, signal) {
  const offset = Number(parameters.offset) || 0;
  const found = await get('concordance', { word, kinds, offset, n: pageSize }, signal);
  if (!found.lines.length) return section('In context', h('p.quiet', offset ? 'There are no more uses.' : 'No document uses it.'));
  const end = offset + found.lines.length;
  const link = (to, text) => h('a', { href: url('/concepts', { ...parameters, offset: to || null }), 'data-stay': '' }, text);
  const lines = h('ol.concordance', found.lines.map(line));
  walkWithArrows(lines, 'a');
  return section('In context', lines, h('nav.pager', { 'aria-label': 'Pages' },
    offset > 0 && link(Math.max(0, offset - pageSize), '← Previous'),
    h('span.quiet', `${number(offset + 1)} to ${number(end)} of ${found.estimated ? 'about ' : ''}${count(found.uses, 'use')}`),
    found.lines.length === pageSize && (end < found.uses || found.estimated) && link(end, 'Next →')));
}
