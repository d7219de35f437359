// /document?key=&at=&start=&chain= : one document, with what the file knows of it.

import { get } from '../api.js';
import { fill, h, joined, section } from '../dom.js';
import { clustersURL, conceptURL, documentURL, url } from '../links.js';
import { go, setTitle } from '../router.js';
import { describe } from '../sense.js';
import { empty, load } from '../states.js';
import { codePoints, count, heading, lemmaOf, number, ownHeading, shorten } from '../text.js';
import { chainList } from './chains.js';
import { AnnotatedText } from './text.js';

// The API gives a text pageLength code points at a time. A passage beyond the first
// page is shown after some of what leads up to it.
const pageLength = 50000, leadUp = 2000;
// A text shorter than this is its own summary.
const shortText = 2500;
const similarCount = 6, mostShared = 3, longestValue = 200;

function parsePassage(at = '') {
  const [start, length] = at.split(',').map(Number);
  return start > 0 && length > 0 ? { start, length } : null;
}

function summary(view) {
  return view.length >= shortText && view.start === 1 && view.summary.length > 0 && h('section.summary', h('h2', 'In short'),
    h('ul', view.summary.map(({ text, start, length }) => h('li', h('a', { href: documentURL(view.key, `${start},${length}`) }, text)))));
}

// keyConcepts names each by the document's own word, unless two would then read the same.
function keyConcepts(concepts) {
  const isShared = (word) => concepts.filter((concept) => concept.words[0] === word).length > 1;
  return h('p.chips', concepts.map((concept) => h('a.chip', { href: conceptURL(concept.name), title: describe(concept) },
    isShared(concept.words[0]) ? concept.word : concept.words[0])));
}

function pager({ key, start, next, length }) {
  const link = (to, text) => h('a', { href: url('/document', { key, start: to }) }, text);
  return (start > 1 || next > 0) && h('nav.pager', { 'aria-label': 'Pages' },
    start > 1 && link(Math.max(1, start - pageLength), '← Earlier'),
    h('span.quiet', `Characters ${number(start)} to ${number(next ? next - 1 : length)} of ${number(length)}`),
    next > 0 && link(next, 'Later →'));
}

function facts({ source, path, meta }) {
  const rows = [['source', source], ['file', path], ...Object.entries(meta ?? {})].filter(([, value]) => value !== '');
  const asText = (value) => (typeof value === 'object' ? JSON.stringify(value, (_, v) => (typeof v === 'bigint' ? String(v) : v)) : String(value));
  return h('dl.facts', rows.map(([name, value]) => [h('dt', name), h('dd', shorten(asText(value), longestValue))]));
}

async function similar(key, signal) {
  const { hits } = await get('similar', { key, n: similarCount }, signal);
  if (!hits.length) return h('p.quiet', 'No other document is like this one.');
  return h('ol.documents', hits.map((hit) => h('li',
    h('a', { href: documentURL(hit.key) }, heading(hit)),
    h('p.quiet', [...new Set(hit.shared?.map(lemmaOf))].slice(0, mostShared).join(', ')))));
}

export function documentView(root) {
  const page = h('div.page');
  fill(root, page);
  let parameters, shown; // shown is the {place, text, chains, alike} on the page

  function toggleChain(chain) {
    go(url('/document', { ...parameters, chain: chain === Number(parameters.chain) ? null : chain }), { replace: true });
  }

  async function render({ key, at, start }, place, signal) {
    if (!key) return empty('No document chosen', h('a', { href: '/' }, 'Search for one'));
    const sought = parsePassage(at);
    if (sought && sought.start + sought.length > pageLength - leadUp) start ??= Math.max(1, sought.start - leadUp);
    const view = await get('document', { key, start }, signal);
    const preview = view.start === 1 ? { ...view, opening: view.text } : (await get('previews', { key }, signal))[key];
    // A first line that serves as the heading is not shown twice.
    const line = view.start === 1 ? ownHeading(preview) : '';
    const skipped = line && line + view.text.slice(line.length).match(/^(\s*\n)?/)[0];
    const from = view.start + codePoints(skipped);
    const text = new AnnotatedText(view, from, sought), chains = chainList(view.chains, toggleChain);
    shown = { place, text, chains, alike: h('div') };
    const title = view.title || line.trim() || (view.start > 1 && ownHeading(preview).trim()) || key;
    setTitle(title);

    return h('div.document',
      h('header', h('h1', title), h('p.quiet', joined([
        title !== key && key, view.label, count(view.noun_count, 'noun'), h('a', { href: clustersURL({ key }) }, 'Show on the map'),
      ], ' · '))),
      h('div.analysis',
        view.chains.length > 0 && section('Chains, from start to end', chains.element),
        view.concepts.length > 0 && section('Key concepts', keyConcepts(view.concepts))),
      h('article', summary(view), view.start > 1 && pager(view), view.text ? text.element : empty('No text'), pager(view)),
      h('aside', section('Similar documents', shown.alike), section('About', facts(view))));
  }

  return async (given, signal) => {
    parameters = given;
    const place = url('', { ...given, chain: null }), isNew = shown?.place !== place;
    if (isNew) {
      shown = null;
      setTitle(given.key);
      await load(page, signal, () => render(given, place, signal));
    }
    if (!shown || signal.aborted) return;
    shown.text.follow(Number(given.chain) || 0);
    shown.chains.select(Number(given.chain));
    const sought = page.querySelector('.sought');
    if (sought && !given.chain && (isNew || !scrollY) && sought.getBoundingClientRect().bottom > innerHeight) {
      sought.scrollIntoView({ block: 'center' });
    }
    if (!shown.alike.hasChildNodes()) await load(shown.alike, signal, () => similar(given.key, signal));
  };
}
