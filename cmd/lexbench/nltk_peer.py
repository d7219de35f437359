"""Give each noun of a JSONL corpus the sense nearest its neighbours': CORPUS.

This is the Jiang-Conrath pass alone, with no tagging, chains, index or output.
A noun is any word of three letters or more that WordNet has as one. Words and
pairs of words are looked up once.
"""

import json
import re
import sys
from functools import cache

from nltk.corpus import wordnet, wordnet_ic

ic = wordnet_ic.ic("ic-semcor.dat")


@cache
def senses(word):
    return wordnet.synsets(word, wordnet.NOUN)


@cache
def nearness(word, other):
    return [max(a.jcn_similarity(b, ic) for b in senses(other)) for a in senses(word)]


chosen = set()
with open(sys.argv[1], encoding="utf-8") as corpus:
    for d in map(json.loads, corpus):
        text = d.get("title", "") + "\n" + d["text"]
        nouns = [w for w in re.findall("[a-z]{3,}", text.lower()) if senses(w)]
        for i, noun in enumerate(nouns):
            neighbours = nouns[max(i - 1, 0):i] + nouns[i + 1:i + 2]
            scores = [max(s) for s in zip(*(nearness(noun, n) for n in neighbours))] or [0]
            chosen.add(senses(noun)[scores.index(max(scores))])
print(len(chosen), "senses")
