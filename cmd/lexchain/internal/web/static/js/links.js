// The addresses of the views. Every link of the page is made here, so a
// document's words can only ever be a parameter.

// url leaves out a parameter that is empty, and repeats one that is a list.
export function url(path, parameters = {}) {
  const given = Object.entries(parameters).flatMap(([name, values]) => [values].flat().map((value) => [name, value]))
    .filter(([, value]) => value != null && value !== '');
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const searchURL = (parameters) => url('/', parameters);
export const documentURL = (key, at) => url('/document', { key, at });
export const clustersURL = (parameters) => url('/clusters', parameters);
export const conceptURL = (synset) => url('/concepts', { synset });
export const sqlURL = (q) => url('/sql', { q });
