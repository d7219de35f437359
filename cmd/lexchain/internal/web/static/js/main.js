// The page's entry point: its views, its header and its one shortcut.

import { get } from './api.js';
import { clustersView } from './clusters/view.js';
import { conceptsView } from './concepts/view.js';
import { documentView } from './document/view.js';
import { fill, h } from './dom.js';
import { go, setTitle, startRouter } from './router.js';
import { searchView } from './search/view.js';
import { sqlView } from './sql/view.js';
import { empty } from './states.js';
import { count } from './text.js';

function missingView(root) {
  fill(root, empty('No such page', h('a', { href: '/' }, 'Go to the search')));
  return () => setTitle('No such page');
}

startRouter({
  '/': searchView,
  '/document': documentView,
  '/clusters': clustersView,
  '/concepts': conceptsView,
  '/sql': sqlView,
  missing: missingView,
});

// If this fails so does the view, which says why.
get('file').then((file) => fill(document.getElementById('file'), `${file.name} · ${count(file.documents, 'document')}`), () => {});

addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target.matches('input[type=search], textarea')) return;
  event.preventDefault();
  if (location.pathname !== '/') go('/');
  const input = document.getElementById('query');
  input.focus();
  input.select();
});
