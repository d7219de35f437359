// The rows of an SQL result.

import { h } from '../dom.js';
import { conceptURL, documentURL } from '../links.js';
import { isSynsetName, shorten } from '../text.js';

// A value longer than this is folded.
const longestCell = 200;

const isNumber = (value) => typeof value === 'number' || typeof value === 'bigint';

function content(value, column) {
  if (value === null) return h('span.null', 'NULL');
  if (isNumber(value)) return String(value);
  if (column === 'key') return h('a', { href: documentURL(value) }, value);
  if (isSynsetName(value) && value.includes('.n.')) return h('a', { href: conceptURL(value) }, value);
  if (value.length <= longestCell) return value;
  return h('details.long', h('summary', shorten(value.slice(0, longestCell), longestCell / 2 - 1)), h('p', value));
}

export function table({ columns, rows }) {
  const kinds = columns.map((_, i) => (rows.every((row) => row[i] === null || isNumber(row[i])) ? 'numeric' : null));
  return h('div.rows', { tabindex: 0, role: 'region', 'aria-label': 'Rows' }, h('table',
    h('thead', h('tr', columns.map((column, i) => h('th', { scope: 'col', class: kinds[i] }, column)))),
    h('tbody', rows.map((row) => h('tr', row.map((value, i) => h('td', { class: kinds[i] }, content(value, columns[i]))))))));
}
