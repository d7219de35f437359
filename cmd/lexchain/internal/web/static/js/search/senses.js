// The sense in which each word of a query was taken, and the way to choose another.

import { get } from '../api.js';
import { h, walkWithArrows } from '../dom.js';
import { describe, senseRow } from '../sense.js';
import { load } from '../states.js';
import { isSynsetName, lemmaOf } from '../text.js';

// replaceWord puts a pin in the place of a word of a query. A word within quotes
// has to stay, so then the pin goes after it all.
function replaceWord(query, word, pin) {
  const literal = word.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\s+/g, '\\s+');
  const found = new RegExp(`(?<![\\p{L}\\p{N}_])${literal}(?![\\p{L}\\p{N}_]|\\.\\w\\.\\d)`, 'u').exec(query);
  const before = found && query.slice(0, found.index);
  if (!found || before.split(/["“”]/).length % 2 === 0) return `${query} ${pin}`;
  return before + pin + query.slice(found.index + found[0].length);
}

// pinOf names a sense by the word that was typed, as bank.n.02, where its own name
// might be by a synonym.
function pinOf({ lemma, pos, rank }) {
  return `${lemma.toLowerCase().replaceAll(' ', '_')}.${pos}.${String(rank).padStart(2, '0')}`;
}

function picker({ text, senses, meaning }, query, signal, search) {
  const pinned = isSynsetName(text), word = pinned ? lemmaOf(text) : text;
  const option = (replacement, current, content) => h('li', h('button.sense-row',
    { type: 'button', 'aria-current': current && 'true', onclick: () => search(replaceWord(query, text, replacement)) }, content));
  const options = h('div.sense-options');
  const summary = h('summary', { title: 'Choose another sense' }, h('b', word), h('span', describe(meaning, word)),
    senses.length > 1 && h('i', `or ${senses.length - 1} more`));
  const details = h(pinned ? 'details.sense.pinned' : 'details.sense', {
    name: 'sense',
    ontoggle: () => details.open && load(options, signal, async () => h('ul',
      pinned && option(word, false, h('span.description', `Any sense of “${word}”`)),
      (await get('senses', { word }, signal)).map((sense) => option(pinOf(sense), senses.includes(sense.name), senseRow(sense))))),
    onkeydown: (event) => {
      if (event.key !== 'Escape') return;
      details.open = false;
      summary.focus();
    },
  }, summary, options);
  walkWithArrows(details, 'summary, button');
  addEventListener('pointerdown', (event) => { details.open &&= details.contains(event.target); }, { signal });
  return details;
}

// sensePickers calls search with the new query when a sense is chosen.
export function sensePickers(words, query, signal, search) {
  return words.length > 0 && h('div.senses', words.map((word) => picker(word, query, signal, search)));
}
