// Cutting and wording text. The API counts code points from 1, as SQLite does,
// where JavaScript counts UTF-16 units from 0.

// decorate returns text as strings, with wrap(piece, span) in place of each span.
// Spans are {start, length}, in order; one that overlaps the last is passed over.
export function decorate(text, spans, wrap) {
  const pieces = [];
  let unit = 0, point = 1;
  const takeUpTo = (end) => {
    const from = unit;
    for (; point < end && unit < text.length; point++) unit += text.codePointAt(unit) > 0xffff ? 2 : 1;
    return text.slice(from, unit);
  };
  for (const span of spans) {
    if (span.start < point) continue;
    pieces.push(takeUpTo(span.start));
    if (unit < text.length) pieces.push(wrap(takeUpTo(span.start + span.length), span));
  }
  return [...pieces, text.slice(unit)];
}

export function codePoints(text) {
  return [...text].length;
}

const longestHeading = 120;

// firstLine returns the first line of a text that is not blank, with what is before it.
export function firstLine(text) {
  return text.match(/^\s*.*/)[0];
}

// heading names a document: by its title, or else its first line, or else its key.
export function heading({ title, opening = '', key }) {
  return shorten(title || firstLine(opening).trim() || key, longestHeading);
}

// ownHeading returns the first line of an untitled text if it reads as a heading,
// so that it need not be shown twice.
export function ownHeading({ title, opening }) {
  const line = firstLine(opening);
  return !title && line.length <= longestHeading && line.length < opening.trimEnd().length ? line : '';
}

// afterHeading returns a document's opening without its own heading.
export function afterHeading(preview) {
  return preview.opening.slice(ownHeading(preview).length).trim();
}

export function shorten(text, most) {
  const points = [...text];
  return points.length <= most ? text : `${points.slice(0, most).join('').replace(/\s+\S{0,20}$/, '')}…`;
}

export function number(n) {
  return n.toLocaleString('en');
}

export function count(n, noun) {
  return `${number(n)} ${noun}${n === 1 ? '' : 's'}`;
}

// lemmaOf returns the word in a synset's name: "ice cream" for ice_cream.n.01.
export function lemmaOf(name) {
  return name.replace(/\.\w\.\d+$/, '').replaceAll('_', ' ');
}

export function isSynsetName(text) {
  return /^\S+\.[nvasr]\.\d+$/i.test(text);
}
