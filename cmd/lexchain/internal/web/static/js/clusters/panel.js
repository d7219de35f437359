// What stands beside the map: a run's hierarchy of clusters, or one cluster's documents.

import { h, joined, section } from '../dom.js';
import { clustersURL, conceptURL, documentURL, searchURL } from '../links.js';
import { colour } from '../palette.js';
import { go } from '../router.js';
import { prose } from '../states.js';
import { count, heading, lemmaOf, number } from '../text.js';

// Of a run with more clusters than this, the list shows the largest.
const mostListed = 500;

export const clusterColour = (cluster) => colour(cluster.cluster - 1);

// leaves returns a cluster itself, or all those under a parent.
export function leaves(run, cluster) {
  return run.clusters.filter((leaf) => leaf.cluster === cluster.cluster || leaf.parent === cluster.cluster);
}

export function runHeader(run, runs) {
  const scores = { silhouette: run.silhouette, ARI: run.ari, NMI: run.nmi };
  return h('header',
    h('h1', `${count(run.clusters.length, 'cluster')} of ${count(run.documents, 'document')}`),
    h('p.quiet', joined(Object.entries(scores).map(([name, score]) => score != null && `${name} ${score.toFixed(2)}`), ' · ')),
    runs.length > 1 && h('select', { id: 'run', 'aria-label': 'Run', onchange: (event) => go(clustersURL({ run: event.target.value })) },
      runs.toReversed().map(({ id, method, recipe, k }) =>
        h('option', { value: id, selected: id === run.id }, `Run ${id}: ${method}, ${recipe}, k = ${k}`))),
    run.changes > 0 && h('p.notice', prose(
      `${count(run.changes, 'document')} changed after this run. \`lexchain cluster\` makes a new one.`)));
}

export function clusterRow(cluster, href, kind = 'dotted') {
  return h(`a.cluster-row.${kind}`, { href, 'data-cluster': cluster.cluster, '--colour': clusterColour(cluster) },
    h('span.name', cluster.label), h('span.figure', number(cluster.size)));
}

// hierarchy lists the clusters, each under its parent. link(cluster) is the address of one.
export function hierarchy(run, link) {
  const listed = run.clusters.slice(0, mostListed);
  const leaf = (cluster) => h('li', clusterRow(cluster, link(cluster)));
  return [
    h('ul.cluster-tree',
      run.parents.map((parent) =>
        h('li', clusterRow(parent, link(parent), 'parent'),
          h('ul', listed.filter((cluster) => cluster.parent === parent.cluster).map(leaf)))),
      listed.filter((cluster) => !cluster.parent).map(leaf)),
    listed.length < run.clusters.length && h('p.quiet', prose(`These are the ${mostListed} largest. \`lexchain runs\` lists them all.`)),
  ];
}

// clusterDetail describes a cluster and lists members, with a link to more if there are any.
export function clusterDetail(run, cluster, members, { back, more }) {
  return [
    h('a.back', { href: back }, '← All clusters'),
    h('header',
      h('h1', cluster.label),
      h('p.quiet', `Cluster ${cluster.cluster} · ${count(cluster.size, 'document')} · `,
        h('a', { href: searchURL({ run: run.id, cluster: cluster.cluster }) }, 'Search in it'))),
    h('p.chips', cluster.concepts.map((name) => h('a.chip', { href: conceptURL(name), title: name }, lemmaOf(name)))),
    section('Most typical first',
      h('ol.documents', members.map((member) =>
        h('li', h('a', { href: documentURL(member.key), 'data-key': member.key }, heading(member))))),
      more && h('a.more', { href: more, 'data-stay': '' }, 'Show more')),
  ];
}
