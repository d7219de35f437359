// Wording a sense, wherever one is shown.

import { h } from './dom.js';
import { count } from './text.js';

const partsOfSpeech = { n: 'noun', v: 'verb', a: 'adjective', s: 'adjective', r: 'adverb' };

// describe returns a synset's description. One made of synonyms need not repeat
// the word that the reader is looking at.
export function describe(synset, word = synset.word) {
  if (synset.gloss) return synset.description;
  const [synonyms, ...rest] = synset.description.split('; ');
  const others = synonyms.split(', ').filter((lemma) => lemma.toLowerCase() !== word.toLowerCase()).join(', ');
  return [others, ...rest].filter(Boolean).join('; ') || partsOfSpeech[synset.pos];
}

// senseRow returns the content of a row in a list of a word's senses.
export function senseRow(sense) {
  return [
    h('span.part-of-speech', partsOfSpeech[sense.pos]),
    h('span.description', describe(sense, sense.lemma)),
    h('span.figure', sense.documents > 0 && count(sense.documents, 'document')),
  ];
}
