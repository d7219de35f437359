"""Cluster a JSONL corpus the usual way in scikit-learn: CORPUS K."""

import json
import sys

from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

with open(sys.argv[1], encoding="utf-8") as corpus:
    texts = [d.get("title", "") + "\n" + d["text"] for d in map(json.loads, corpus)]

weights = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2).fit_transform(texts)
dimensions = min(100, weights.shape[1] - 1)
points = normalize(TruncatedSVD(dimensions, random_state=0).fit_transform(weights))
labels = KMeans(int(sys.argv[2]), n_init=5, random_state=0).fit_predict(points)
print(len(set(labels)), "clusters of", len(labels), "documents")
