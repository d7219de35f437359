// /concepts?synset=&word=&offset= : the concept tree, or the senses of a word.

import { get } from '../api.js';
import { fill, h, section, walkWithArrows } from '../dom.js';
import { conceptURL, searchURL, url } from '../links.js';
import { go, setTitle } from '../router.js';
import { senseRow } from '../sense.js';
import { load, noDocuments } from '../states.js';
import { isSynsetName } from '../text.js';
import { concordance } from './concordance.js';
import { conceptBars, kindsOf, nodeHeader, topDocuments } from './node.js';

// A concept with more mentions than this is too broad for lines of all its kinds to
// say anything, and slow to count, so its lines are of itself alone.
const mostUses = 100000;

async function start(signal) {
  const [root, main] = await Promise.all([get('concept', {}, signal), get('concepts', { n: 16 }, signal)]);
  if (!root.documents && !(await get('file', {}, signal)).documents) return noDocuments();
  const branches = await Promise.all(root.children.map((child) => get('concept', { synset: child.name }, signal)));
  const broadest = branches.flatMap((branch) => branch.children).sort((a, b) => b.documents - a.documents);
  return [
    h('header', h('h1', 'Concepts'),
      h('p.definition', 'Every noun has a place in one tree of meanings. A concept counts the documents that mention it or any kind of it.')),
    h('div.halves',
      main.length > 0 && section('Main concepts, by documents', conceptBars(main, main[0].documents)),
      section('From the top of the tree', conceptBars(broadest, root.documents),
        h('a.more', { href: conceptURL(root.name) }, `Start at the root, ${root.word}`))),
  ];
}

async function concept(parameters, signal) {
  const node = await get('concept', { synset: parameters.synset }, signal), withKinds = node.mentions <= mostUses;
  const lines = (withKinds || node.direct > 0) && await concordance(node.name, withKinds, parameters, signal);
  return [nodeHeader(node), h('div.halves', kindsOf(node), topDocuments(node)), lines];
}

// A word that WordNet lacks, such as a name, still has its uses.
async function word(parameters, signal) {
  const lacking = (error) => (error.status === 404 ? [] : Promise.reject(error));
  const [senses, lines] = await Promise.all([
    get('senses', { word: parameters.word }, signal).catch(lacking), concordance(parameters.word, false, parameters, signal)]);
  const list = h('ul.word-senses', senses.map((sense) =>
    h('li', h('a.sense-row', { href: sense.pos === 'n' ? conceptURL(sense.name) : searchURL({ q: sense.name }) }, senseRow(sense)))));
  walkWithArrows(list, 'a');
  return [
    h('header', h('h1', parameters.word)),
    section('Senses', senses.length ? list : h('p.quiet', 'WordNet does not have this word.')),
    lines,
  ];
}

export function conceptsView(root) {
  const content = h('div');
  const input = h('input', { id: 'word', type: 'search', placeholder: 'Look up a word', 'aria-label': 'Look up a word', autocapitalize: 'off' });
  function lookUp(event) {
    event.preventDefault();
    const text = input.value.trim();
    go(isSynsetName(text) ? conceptURL(text) : url('/concepts', { word: text }));
  }
  fill(root, h('div.page.concepts', h('form.look-up', { role: 'search', onsubmit: lookUp }, input), content));

  return (parameters, signal) => {
    input.value = parameters.word ?? '';
    setTitle(parameters.synset || parameters.word || 'Concepts');
    if (parameters.synset) return load(content, signal, () => concept(parameters, signal));
    return load(content, signal, () => (parameters.word ? word(parameters, signal) : start(signal)));
  };
}
