// One result: its heading, its marked passage, and why it matched.

import { h, joined } from '../dom.js';
import { documentURL } from '../links.js';
import { codePoints, decorate, heading, isSynsetName, ownHeading } from '../text.js';

const mostReasons = 4;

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
  return h('span.reason.meaning', joined(steps, path.length > 1 ? ' → ' : ' ≈ '));
}

function why({ explanation: { parts = [], reasons, feedback_only: indirect }, score }) {
  const listed = joined(reasons.slice(0, mostReasons).map(reason), ', ');
  return h('details.why',
    h('summary', indirect ? 'Like the best matches' : 'Matches', listed.length > 0 && [indirect ? ': ' : ' ', listed]),
    h('dl.parts', (parts ?? []).map((part) => [
      h('dt', part.name),
      h('dd', h('span.bar', { '--share': Math.max(0, part.score / score) }), h('span.figure', part.score.toFixed(3))),
    ])));
}

function whereFrom({ key, label, path, page, line }) {
  return joined([key, path && (page ? `page ${page}` : line > 0 && `line ${line}`), label], ' · ');
}

export function hitItem(hit) {
  const [title, passage] = headingAndPassage(hit);
  return h('li.hit',
    h('h3', h('a', { href: documentURL(hit.key, hit.start > 1 ? `${hit.start},${hit.length}` : null) }, title)),
    h('p.passage', hit.start > 1 && '… ', passage),
    h('div.hit-foot', why(hit), h('span.origin', whereFrom(hit))));
}
