// /clusters?run=&cluster=&colour=&key=&n= : a run's clusters beside the map.

import { get } from '../api.js';
import { choices, fill, h, walkWithArrows } from '../dom.js';
import { clustersURL } from '../links.js';
import { colour } from '../palette.js';
import { go, setTitle } from '../router.js';
import { empty, load, noDocuments, prose } from '../states.js';
import { DocumentMap } from './map.js';
import { clusterColour, clusterDetail, hierarchy, leaves, runHeader } from './panel.js';

const pageSize = 50, mostMembers = 1000;

// visited is the last map's {state, data, camera}. Coming back from a document
// finds the map at once, and where it was left.
let visited;

// membersBy returns the numbers of the points that have each value of a column.
function membersBy(column) {
  return Map.groupBy(column.keys(), (i) => column[i]);
}

function groupsByCluster(data, run) {
  const members = membersBy(data.clusters);
  return run.clusters.map((cluster) =>
    ({ name: cluster.label, colour: clusterColour(cluster), members: members.get(cluster.cluster) ?? [] }));
}

function groupsByLabel(data) {
  return [...membersBy(data.labels)].filter(([name]) => name).sort(([a], [b]) => a.localeCompare(b))
    .map(([name, members], i) => ({ name, colour: colour(i), members }));
}

export function clustersView(root, lifetime) {
  const panel = h('div.cluster-panel'), stage = h('div.map-stage');
  fill(root, h('div.clusters', stage, panel));
  let parameters, run, shown; // shown is the {id, data, map, colouring} on the stage

  const findCluster = (number) => run && [...run.clusters, ...run.parents].find(({ cluster }) => cluster === Number(number));

  // Pointing at a row of the panel, or moving the focus to it, shows it on the map.
  function emphasise({ cluster = parameters.cluster, key = parameters.key } = {}) {
    const found = findCluster(cluster), numbers = found && new Set(leaves(run, found).map((leaf) => leaf.cluster));
    shown?.map.highlight(found && ((i) => numbers.has(shown.data.clusters[i])));
    shown?.map.keep(key);
  }
  for (const type of ['pointerover', 'focusin']) panel.addEventListener(type, (event) => emphasise(event.target.closest('a')?.dataset));
  for (const type of ['pointerleave', 'focusout']) panel.addEventListener(type, () => emphasise());
  walkWithArrows(panel, '.cluster-row, .documents a');

  async function renderPanel(runs, signal) {
    if (!run) return empty('No clusters yet', prose('`lexchain cluster` finds the topics and names them. The map works without.'));
    const link = (changes) => clustersURL({ run: run.id, colour: parameters.colour, ...changes });
    if (!parameters.cluster) return [runHeader(run, runs), hierarchy(run, ({ cluster }) => link({ cluster }))];
    const n = Number(parameters.n) || pageSize;
    const members = await get('members', { run: run.id, cluster: parameters.cluster, n }, signal);
    const cluster = findCluster(parameters.cluster);
    setTitle(cluster.label);
    return clusterDetail(run, cluster, members, {
      back: link(),
      more: n < Math.min(cluster.size, mostMembers) && link({ cluster: cluster.cluster, n: Math.min(n * 4, mostMembers) }),
    });
  }

  async function renderMap(signal) {
    const state = run && `${run.id} ${run.documents} ${run.changes}`, kept = state && visited?.state === state ? visited : null;
    const data = kept?.data ?? await get('map', { run: run?.id }, signal);
    if (!data.keys.length) return noDocuments();
    const colouring = choices('colour', 'Colour by', { cluster: 'By cluster', label: 'By label' },
      (value) => go(clustersURL({ ...parameters, colour: value === 'label' ? value : null }), { replace: true }));
    shown = { id: run?.id, data, colouring, map: new DocumentMap(data, lifetime) };
    if (kept && !parameters.key) shown.map.camera.look(kept.camera.x, kept.camera.y, kept.camera.zoom);
    visited = { state, data, camera: shown.map.camera };
    return [shown.map.element, run && data.labels.some(Boolean) && colouring.element];
  }

  async function showMap(signal) {
    if (!shown || shown.id !== run?.id) {
      shown = null;
      await load(stage, signal, () => renderMap(signal));
    }
    if (!shown || signal.aborted) return;
    const by = run && parameters.colour !== 'label' ? 'cluster' : 'label';
    shown.colouring.select(by);
    panel.classList.toggle('uncoloured', by === 'label');
    shown.map.setGroups(by === 'label' ? groupsByLabel(shown.data) : groupsByCluster(shown.data, run));
    emphasise();
  }

  return async (given, signal) => {
    parameters = given;
    setTitle('Clusters');
    let drawn;
    const hadFocus = document.activeElement.id;
    await load(panel, signal, async () => {
      const runs = await get('runs', {}, signal);
      run = runs.length || given.run ? await get('run', { run: given.run }, signal) : null;
      drawn = showMap(signal);
      return renderPanel(runs, signal);
    });
    if (hadFocus === 'run') document.getElementById('run')?.focus();
    if (!given.n) panel.scrollTop = 0;
    await drawn;
  };
}
