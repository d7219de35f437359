// /?q=&mode=&run=&cluster=&n= : search as you type.

import { get } from '../api.js';
import { choices, fill, h, walkWithArrows } from '../dom.js';
import { clustersURL, searchURL } from '../links.js';
import { go, setTitle } from '../router.js';
import { empty, load } from '../states.js';
import { count } from '../text.js';
import { hitItem } from './hit.js';
import { overview } from './overview.js';
import { sensePickers } from './senses.js';

const pageSize = 10, mostHits = 1000;
// A search waits this many milliseconds for the next key. Browsers refuse a page
// that changes its address many times a second.
const typingPause = 110;

const modes = { hybrid: 'Words and meaning', semantic: 'Meaning', text: 'Words' };

function nothing({ suggestion }, parameters) {
  const link = (changes, text) => h('a', { href: searchURL({ ...parameters, ...changes }) }, text);
  if (suggestion) return empty('No results', 'Did you mean ', link({ q: suggestion }, suggestion), '?');
  if (parameters.cluster) return empty('No results in this cluster', link({ run: null, cluster: null }, 'Search all documents'));
  if (parameters.mode) return empty('No results', link({ mode: null }, 'Search by both words and meaning'));
  return empty('No results', 'No document has these words or anything that they mean.');
}

// find searches. One word that nothing matches is likely to be half typed, so then
// it looks for the words that begin with it.
async function find(options, signal) {
  const found = await get('search', options, signal);
  if (found.hits.length || options.mode === 'semantic' || !/^\p{L}{3,}$/u.test(options.q)) return found;
  const begun = await get('search', { ...options, q: `${options.q.toLowerCase()}*`, syntax: true }, signal);
  return begun.hits.length ? { ...begun, prefix: options.q } : found;
}

async function clusterScope(parameters, signal) {
  const run = await get('run', { run: parameters.run }, signal);
  const cluster = [...run.clusters, ...run.parents].find((each) => each.cluster === Number(parameters.cluster));
  return h('p.notice', 'Only in the cluster ',
    h('a', { href: clustersURL({ run: run.id, cluster: parameters.cluster }) }, cluster?.label ?? parameters.cluster), '. ',
    h('a', { href: searchURL({ ...parameters, run: null, cluster: null }) }, 'Search everything'));
}

export function searchView(root, lifetime) {
  let parameters = {}, typing;
  const input = h('input', {
    id: 'query', type: 'search', placeholder: 'Search by words and meaning', 'aria-label': 'Search',
    autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false',
    oninput: () => {
      clearTimeout(typing);
      typing = setTimeout(search, typingPause);
    },
  });
  const mode = choices('mode', 'Match on', modes, (value) => search({ mode: value === 'hybrid' ? null : value }));
  const status = h('span.quiet', { role: 'status' }), results = h('div');
  const form = h('form.search', { role: 'search', onsubmit: (event) => { event.preventDefault(); search(); } },
    input, h('div.search-options', mode.element, status));
  const page = h('div.page.narrow', h('h1.unseen', 'Search'), form, results);
  fill(root, page);
  walkWithArrows(page, '#query, .hit h3 a');
  if (!location.search) input.focus();
  lifetime.addEventListener('abort', () => clearTimeout(typing));

  // The first letter leaves a step for the Back button; the rest replace it.
  function search(changes) {
    clearTimeout(typing);
    go(searchURL({ ...parameters, n: null, q: input.value, ...changes }), { replace: Boolean(parameters.q), stay: true });
  }

  async function chooseSense(q) {
    await go(searchURL({ ...parameters, n: null, q }));
    input.focus();
  }

  async function render({ q, mode, run, cluster, n }, signal) {
    const scope = cluster && await clusterScope(parameters, signal);
    if (!q?.trim()) return scope || overview(signal);
    const limit = Number(n) || pageSize;
    const found = await find({ q, mode, run, cluster, n: limit, explain: true }, signal);
    const full = found.hits.length === limit;
    fill(status, `${full ? 'Best ' : ''}${count(found.hits.length, 'result')}`);
    return [
      scope,
      found.prefix && h('p.notice', `No document has “${found.prefix}”. These have words that begin with it.`),
      sensePickers(found.words, q, signal, chooseSense),
      found.hits.length ? h('ol.hits', found.hits.map(hitItem)) : nothing(found, parameters),
      full && limit < mostHits && h('a.more',
        { href: searchURL({ ...parameters, n: Math.min(limit * 3, mostHits) }), 'data-stay': '' }, 'Show more'),
    ];
  }

  return async (given, signal) => {
    const before = results.querySelectorAll('.hit').length, wantsMore = document.activeElement.matches('.more');
    parameters = given;
    if (input.value !== (given.q ?? '')) input.value = given.q ?? '';
    mode.select(given.mode ?? 'hybrid');
    setTitle(given.q);
    await load(results, signal, () => render(given, signal));
    if (signal.aborted) return;
    if (!results.querySelector('.hit')) fill(status, given.q?.trim() && 'No results');
    if (wantsMore) results.querySelectorAll('.hit h3 a')[before]?.focus({ preventScroll: true });
  };
}
