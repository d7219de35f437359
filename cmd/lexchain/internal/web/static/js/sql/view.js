// /sql?q= : a read-only console, with the cookbook's queries.

import { get } from '../api.js';
import { fill, h, section, walkWithArrows } from '../dom.js';
import { sqlURL } from '../links.js';
import { go, setTitle } from '../router.js';
import { empty, load, prose } from '../states.js';
import { count } from '../text.js';
import { table } from './table.js';

async function run(q, signal) {
  if (!q.trim()) return empty('Nothing has run yet', 'Write a query, or take one from the cookbook.');
  const started = performance.now();
  const result = await get('sql', { q }, signal);
  if (!result.rows.length) return empty('No rows', 'The query ran, and nothing met it.');
  const rows = count(result.rows.length, 'row'), time = `${Math.round(performance.now() - started)} ms`;
  const summary = result.truncated ? `Only the first ${rows}, in ${time}. \`lexchain sql\` prints them all.` : `${rows} in ${time}`;
  return [h('p.quiet', { role: 'status' }, prose(summary)), table(result)];
}

export function sqlView(root, lifetime) {
  const title = h('h1'), about = h('p.about'), results = h('div'), cookbook = h('nav.cookbook', { 'aria-label': 'Cookbook' });
  const editor = h('textarea', {
    id: 'sql', 'aria-label': 'SQL', spellcheck: 'false', autocapitalize: 'off', placeholder: 'SELECT key, title FROM documents LIMIT 10',
    onkeydown: (event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && submit(event),
  });
  function submit(event) {
    event.preventDefault();
    go(sqlURL(editor.value), { stay: true });
  }
  const form = h('form', { onsubmit: submit }, title, about, editor,
    h('div.run', h('button', 'Run'), h('span.quiet', 'Ctrl+Enter. Nothing here can change the file.')));
  fill(root, h('div.page.console', h('div', form, results), cookbook));
  walkWithArrows(cookbook, 'a');

  let examples = [];
  const listed = load(cookbook, lifetime, async () => {
    examples = await get('cookbook', {}, lifetime);
    return section('Cookbook', h('ul', examples.map((example) => h('li', h('a', { href: sqlURL(example.sql) }, example.title)))));
  });

  return async ({ q = '' }, signal) => {
    editor.value = q;
    const ran = load(results, signal, () => run(q, signal));
    await listed;
    if (signal.aborted) return;
    const example = examples.find(({ sql }) => sql === q);
    setTitle(example?.title ?? 'SQL');
    fill(title, example?.title ?? 'SQL');
    fill(about, prose(example?.about ?? 'Every sense, chain and cluster is a row that you can query.'));
    cookbook.querySelectorAll('a').forEach((link, i) => { link.ariaCurrent = examples[i] === example ? 'true' : null; });
    await ran;
  };
}
