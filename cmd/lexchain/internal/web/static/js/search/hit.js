// One result: its heading, its marked passage, and why it matched.

import { h, joined } from '../dom.js';
import { documentURL } from '../links.js';
import { codePoints, decorate, heading, isSynsetName, ownHeading } from '../text.js';

const mostReasons = 3;
// A passage longer than this that ends in mid-sentence was cut from a longer text.
const cutAfter = 120;

function marked(text, marks) {
  return decorate(text, marks, (piece, mark) => h(mark.by_meaning ? 'mark.meaning' : 'mark', piece));
}

// headingAndPassage marks both. Where an untitled document's first line serves as
// its heading, the passage does not repeat it.
function headingAndPassage(hit) {
  if (hit.title) return [marked(hit.title, hit.title_marks), marked(hit.snippet, hit.marks)];
  const line = ownHeading(hit), overlap = codePoints(line) - hit.start + 1;
  if (overlap <= 0) return [heading(hit), marked(hit.snippet, hit.marks)];
  const moved = (by) => hit.marks.map((mark) => ({ ...mark, start: mark.start + by }));
  const rest = [...hit.snippet].slice(overlap).join('');
  return [marked(line, moved(hit.start - 1)), marked(rest, moved(-overlap))];
}

// reason words a match by meaning as the way from the document's word to the query's.
function reason({ kind, word, query, path = [] }) {
  if (kind !== 'meaning') return h('span.reason', word);
  const steps = [word, ...path.slice(1, -1), isSynsetName(query) ? path.at(-1) : query];
  return h('span.reason', joined(steps, path.length > 1 ? ' → ' : ' ≈ '));
}

function why({ explanation: { parts = [], reasons, feedback_only: indirect }, score }) {
  const listed = joined(reasons.slice(0, mostReasons).map(reason), '; ');
  return h('details.why',
    h('summary', indirect ? 'Like the best matches' : 'Matches', listed.length > 0 && [indirect ? ': ' : ' ', listed]),
    h('dl.parts', (parts ?? []).map((part) => [
      h('dt', part.name),
      h('dd', h('span.bar', { '--share': Math.max(0, part.score / score) }), h('span.figure', part.score.toFixed(3))),
    ])));
}

// whereFrom gives a line only if the key names the file that it is a line of.
function whereFrom({ key, label, path, page, line }) {
  const isFile = path.split(/[/\\]/).at(-1) === key.split('/').at(-1);
  return joined([key, page > 0 ? `page ${page}` : isFile && line > 0 && `line ${line}`, label], ' · ');
}

export function hitItem(hit) {
  const [title, passage] = headingAndPassage(hit);
  return h('li.hit',
    h('h3', h('a', { href: documentURL(hit.key, hit.start > 1 ? `${hit.start},${hit.length}` : null) }, title)),
    h('p.passage', hit.start > 1 && '… ', passage, /[\p{L}\p{N},]$/u.test(hit.snippet) && hit.length > cutAfter && ' …'),
    h('div.hit-foot', why(hit), h('span.origin', whereFrom(hit))));
}
