// One place in the tree of hypernyms, with the corpus's counts.

import { h, joined, section, walkWithArrows } from '../dom.js';
import { conceptURL, documentURL, searchURL } from '../links.js';
import { describe } from '../sense.js';
import { count, heading, number } from '../text.js';

const mostUnfolded = 14, mostDocuments = 10;

// conceptBars lists concepts, each with a bar for its share of so many documents.
export function conceptBars(concepts, documents) {
  const list = (some) => h('ul.concept-bars', some.map((concept) => h('li',
    h('a', { href: conceptURL(concept.name), title: describe(concept) },
      h('span.name', concept.word),
      h('span.track', h('span.bar', { '--share': concept.documents / documents })),
      h('span.figure', number(concept.documents))))));
  const folded = concepts.length > mostUnfolded + 2 ? concepts.slice(mostUnfolded) : [];
  const element = h('div', list(concepts.slice(0, concepts.length - folded.length)),
    folded.length > 0 && h('details', h('summary.more', `${number(folded.length)} more`), list(folded)));
  walkWithArrows(element, 'a, summary');
  return element;
}

export function nodeHeader(node) {
  const kinds = node.mentions - node.direct;
  return h('header',
    h('nav.lineage', { 'aria-label': 'Hypernyms' },
      joined(node.path.map((above) => h('a', { href: conceptURL(above.name), title: count(above.documents, 'document') }, above.word)), ' › ')),
    h('h1', node.word, ' ', h('code.quiet', node.name)),
    h('p.definition', node.gloss && node.lemmas.length > 1 && `${node.lemmas.slice(1).join(', ')}: `, node.path.length || node.gloss ? describe(node) : 'the root of all nouns'),
    node.documents > 0 && h('p.quiet', joined([
      `${count(node.mentions, 'mention')} in ${count(node.documents, 'document')}`,
      kinds > 0 && `${number(kinds)} of them by its kinds`,
      h('a', { href: searchURL({ q: node.name }) }, 'Search for it'),
    ], ' · ')));
}

export function kindsOf(node) {
  const unused = node.unused > 0 && `No document mentions ${node.children.length ? 'the other' : 'its'} ${count(node.unused, 'kind')}.`;
  return section(`Kinds of ${node.word}, by documents`,
    node.children.length > 0 && conceptBars(node.children, node.documents),
    h('p.quiet.remark', unused || !node.children.length && 'WordNet has no kinds of it.'));
}

export function topDocuments(node) {
  return node.top.length > 0 && section('Mentioned most in', h('ol.documents.counted', node.top.slice(0, mostDocuments).map((use) =>
    h('li', h('a', { href: documentURL(use.key) }, heading(node.previews[use.key] ?? use)),
      h('span.figure', number(use.mentions))))));
}
