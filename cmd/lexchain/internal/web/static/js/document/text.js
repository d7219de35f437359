// A document's text, with its chains in colour and each noun's sense at hand.

import { h } from '../dom.js';
import { conceptURL } from '../links.js';
import { colour } from '../palette.js';
import { go } from '../router.js';
import { describe } from '../sense.js';
import { codePoints, decorate } from '../text.js';
import { hideTip, showTip } from '../tip.js';

// reflow joins the lines of a text that was wrapped for a wider screen than this
// one. A space takes each break's place, so no offset changes.
function reflow(text) {
  const isNarrow = matchMedia('(max-width: 40rem)').matches;
  return isNarrow ? text.replace(/^(.{55,90})\n(?= *[\p{L}\p{N}"(])/gmu, '$1 ') : text;
}

export class AnnotatedText {
  nouns = new Map(); // from elements, in order

  // view is the answer of /api/document. Its text is shown from a code point, and
  // the passage sought, if there is one, is {start, length}.
  constructor(view, from, sought) {
    this.view = view;
    const within = (start) => (span) => ({ ...span, start: span.start - start + 1 });
    let start = from;
    const annotate = (piece) => {
      const pieces = decorate(piece, view.nouns.map(within(start)), (word, noun) => this.noun(word, noun));
      start += codePoints(piece);
      return pieces;
    };
    const original = [...view.text].slice(from - view.start).join(''), text = reflow(original);
    const parts = decorate(text, sought ? [within(from)(sought)] : [], (passage) => ({ passage }));
    this.element = h(text === original ? 'div.text' : 'div.text.reflowed', {
      tabindex: 0,
      role: 'group',
      'aria-label': 'Text. The left and right arrows go from noun to noun; Enter opens its concept.',
      onpointerover: (event) => this.explain(event.target),
      onfocusin: (event) => this.explain(event.target),
      onpointerleave: (event) => event.pointerType === 'touch' || hideTip(),
      onfocusout: hideTip,
      onpointerdown: () => { this.focusedBefore = document.activeElement; },
      onclick: (event) => event.target === this.focusedBefore && getSelection().isCollapsed && this.open(event.target),
      onkeydown: (event) => this.onKey(event),
    }, parts.map((part) => (part.passage ? h('span.sought', annotate(part.passage)) : annotate(part))));
  }

  noun(word, noun) {
    const element = h(noun.chain ? 'span.noun.chained' : 'span.noun',
      { tabindex: -1, 'aria-describedby': 'tip', '--colour': noun.chain ? colour(noun.chain - 1) : null }, word);
    this.nouns.set(element, noun);
    return element;
  }

  // follow colours only the chain with a number, or all of them for 0.
  follow(chain) {
    this.chain = chain;
    for (const [element, noun] of this.nouns) {
      if (noun.chain) element.classList.toggle('muted', chain > 0 && noun.chain !== chain);
    }
  }

  explain(element) {
    const noun = this.nouns.get(element);
    if (!noun) return hideTip();
    const sense = this.view.senses[noun.sense], chain = this.view.chains[noun.chain - 1];
    showTip(element.getBoundingClientRect(), [
      h('p.tip-title', noun.form, ' ', h('code.quiet', sense.name)),
      h('p', describe(sense, noun.lemma.replaceAll('_', ' '))),
      chain && h('p.quiet.tip-chain.dotted', { '--colour': colour(noun.chain - 1) }, `in the chain “${chain.word}”`),
    ]);
  }

  open(element) {
    if (this.nouns.has(element)) go(conceptURL(this.nouns.get(element).sense));
  }

  onKey(event) {
    if (event.key === 'Enter') return this.open(event.target);
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step || event.altKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const stops = [...this.nouns.keys()]
      .filter((element) => !this.chain || this.nouns.get(element).chain === this.chain || element === event.target);
    const at = stops.indexOf(event.target);
    (at < 0 ? stops.find((element) => element.getBoundingClientRect().top > 0) ?? stops[0] : stops[at + step])?.focus();
  }
}
