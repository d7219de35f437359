// Showing the view that the address names.
//
// A view is a function (root, lifetime) that builds its frame and returns
// show(parameters, signal). While the path stays the same only show is called
// again, so what is typed or zoomed stays. lifetime is aborted when the view is
// left, and signal whenever the address changes.

import { hideTip } from './tip.js';

const root = document.getElementById('view');
let views, current, request;

export function startRouter(table) {
  views = table;
  history.scrollRestoration = 'manual';
  addEventListener('popstate', () => route(history.state?.scroll ?? 0));
  document.addEventListener('click', followLink);
  route(0);
}

// go shows an address. With replace it leaves no step for the Back button, and
// with stay it does not scroll to the top.
export function go(address, { replace = false, stay = replace } = {}) {
  if (replace || address === location.pathname + location.search) {
    history.replaceState(null, '', address);
  } else {
    history.replaceState({ scroll: scrollY }, '');
    history.pushState(null, '', address);
  }
  return route(stay ? null : 0);
}

export function setTitle(title) {
  document.title = title ? `${title} · lexchain` : 'lexchain';
}

function followLink(event) {
  const link = event.target.closest('a[href^="/"]');
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.getAttribute('href'), { stay: 'stay' in link.dataset });
}

async function route(scroll) {
  request?.abort();
  const { signal } = (request = new AbortController());
  hideTip();
  if (current?.path !== location.pathname) enter(location.pathname);
  if (scroll === 0) scrollTo(0, 0);
  await current.show(Object.fromEntries(new URLSearchParams(location.search)), signal);
  if (signal.aborted) return;
  if (scroll) scrollTo(0, scroll);
  // The link that had the focus may be gone.
  if (document.activeElement === document.body) root.focus({ preventScroll: true });
}

function enter(path) {
  current?.lifetime.abort();
  const lifetime = new AbortController();
  root.replaceChildren();
  current = { path, lifetime, show: (views[path] ?? views.missing)(root, lifetime.signal) };
  for (const link of document.querySelectorAll('.masthead nav a')) {
    link.ariaCurrent = link.pathname === path ? 'page' : null;
  }
}
