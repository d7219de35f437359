// What the search shows before anything is typed: ways into the corpus.

import { get } from '../api.js';
import { clusterRow } from '../clusters/panel.js';
import { h, section } from '../dom.js';
import { clustersURL, searchURL } from '../links.js';
import { noDocuments, prose } from '../states.js';
import { describe } from '../sense.js';

const mostConcepts = 16, mostClusters = 12;

function tips() {
  const tip = (example, meaning) => [h('dt', h('code', example)), h('dd', meaning)];
  return h('dl.tips',
    tip('dog', ['finds ', h('mark', 'dogs'), ' by the word, and a ', h('mark.meaning', 'beagle'), ' by its meaning']),
    tip('"interest rate"', 'must have that phrase'),
    tip('bank.n.01', 'has that sense of the word, and no other'));
}

export async function overview(signal) {
  const [file, concepts, runs] = await Promise.all([
    get('file', {}, signal), get('concepts', { n: mostConcepts }, signal), get('runs', {}, signal)]);
  if (!file.documents) return noDocuments();
  const run = runs.length > 0 && await get('run', {}, signal);
  return [
    section('Clusters', run
      ? [
        h('ul.columns', run.clusters.slice(0, mostClusters).map((cluster) =>
          h('li', clusterRow(cluster, clustersURL({ run: run.id, cluster: cluster.cluster }))))),
        h('a.more', { href: clustersURL() }, run.clusters.length > mostClusters ? `All ${run.clusters.length} on the map` : 'See the map'),
      ]
      : h('p.quiet', prose('None yet. `lexchain cluster` finds the topics and names them.'))),
    concepts.length > 0 && section('Main concepts', h('p.chips', concepts.map((concept) =>
      h('a.chip', { href: searchURL({ q: concept.name }), title: describe(concept) }, concept.word)))),
    section('How to search', tips()),
  ];
}
