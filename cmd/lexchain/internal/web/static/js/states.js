// The loading, empty and error states of a region of the page.

import { fill, h } from './dom.js';

const latest = new WeakMap(); // each region's latest signal

// load fills a region with what render resolves to, or with why it failed. What
// was there stays until then, so typing does not flicker.
export async function load(region, signal, render) {
  latest.set(region, signal);
  region.ariaBusy = 'true';
  try {
    const content = await render();
    if (!signal.aborted) fill(region, content);
  } catch (error) {
    if (error instanceof TypeError || error instanceof ReferenceError) console.error(error); // a fault of the page
    if (!signal.aborted) fill(region, failure(error.message));
  } finally {
    if (latest.get(region) === signal) region.ariaBusy = null;
  }
}

export function empty(title, ...advice) {
  return h('div.state', h('p.state-title', title), h('p', advice));
}

function failure(message) {
  return h('div.state.failure', { role: 'alert' }, h('p.state-title', 'That did not work'), h('p', prose(message)));
}

// prose shows the `commands` of a message as code.
export function prose(message) {
  return message.split('`').map((part, i) => (i % 2 ? h('code', part) : part));
}

export function noDocuments() {
  return empty('No documents yet', prose('Add some with `lexchain add`, and reload this page.'));
}
