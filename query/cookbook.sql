-- # Documents by label
-- How many documents and words each label has.
SELECT label, count(*) AS documents, sum(word_count) AS words
FROM documents
GROUP BY label
ORDER BY documents DESC, label;

-- # Fields of meta
-- Which fields the documents have. Filter on one with `meta ->> 'year' >= 1900`.
SELECT field.key AS field, count(*) AS documents, min(field.value) AS least, max(field.value) AS greatest
FROM documents d, json_each(d.meta) field
GROUP BY field.key
ORDER BY documents DESC, field;

-- # Documents that mention any kind of animal
-- The closure lists every kind of a thing, so this finds beagles and trout.
SELECT d.key, d.title, m.mentions
FROM (
  SELECT c.doc_id, sum(c.count) AS mentions
  FROM synsets kind
  JOIN hypernym_closure h ON h.ancestor_id = kind.id
  JOIN concept_counts c ON c.synset_id = h.synset_id
  WHERE kind.name = 'animal.n.01'
  GROUP BY c.doc_id
  ORDER BY mentions DESC, c.doc_id
  LIMIT 20
) m
JOIN documents d ON d.id = m.doc_id
ORDER BY m.mentions DESC, d.id;

-- # Which kinds of vehicle are mentioned
-- The same join, grouped by sense.
SELECT s.name, s.lemmas, count(*) AS documents, sum(c.count) AS mentions
FROM synsets kind
JOIN hypernym_closure h ON h.ancestor_id = kind.id
JOIN concept_counts c ON c.synset_id = h.synset_id
JOIN synsets s ON s.id = h.synset_id
WHERE kind.name = 'vehicle.n.01'
GROUP BY s.id
ORDER BY mentions DESC, s.name
LIMIT 20;

-- # A concept by label
-- Mentions of any kind of food for each thousand words.
WITH food AS (
  SELECT c.doc_id, sum(c.count) AS mentions
  FROM synsets kind
  JOIN hypernym_closure h ON h.ancestor_id = kind.id
  JOIN concept_counts c ON c.synset_id = h.synset_id
  WHERE kind.name IN ('food.n.01', 'food.n.02')
  GROUP BY c.doc_id
)
SELECT d.label, round(1000 * total(food.mentions) / sum(d.word_count), 2) AS per_thousand
FROM documents d
LEFT JOIN food ON food.doc_id = d.id
GROUP BY d.label
ORDER BY per_thousand DESC, d.label;

-- # The senses of a word in this corpus
-- Each noun sense of "bank", with its uses under any of its synonyms.
SELECT n.rank, s.name, s.lemmas,
       (SELECT coalesce(sum(count), 0) FROM concept_counts WHERE synset_id = s.id) AS mentions
FROM senses n
JOIN synsets s ON s.id = n.synset_id
WHERE n.lemma = 'bank' AND n.pos = 'n'
ORDER BY n.rank;

-- # A sense in context
-- `concept_counts` finds the documents, and `words` the places in them.
SELECT d.key, w.form, substr(d.text, max(w.start - 40, 1), w.length + 80) AS context
FROM synsets s
JOIN concept_counts c ON c.synset_id = s.id
JOIN words w ON w.doc_id = c.doc_id AND w.bsid = c.synset_id
JOIN documents d ON d.id = c.doc_id
WHERE s.name = 'car.n.01'
LIMIT 20;

-- # What goes with a sense
-- The senses that share the most documents with "car". This reads the whole corpus.
SELECT s.name, shared.documents
FROM (
  SELECT synset_id, count(*) AS documents
  FROM concept_counts
  WHERE doc_id IN (
    SELECT c.doc_id FROM synsets s JOIN concept_counts c ON c.synset_id = s.id WHERE s.name = 'car.n.01')
  GROUP BY synset_id
) shared
JOIN synsets s ON s.id = shared.synset_id
WHERE s.depth >= 6
ORDER BY shared.documents DESC, s.name
LIMIT 20;

-- # The commonest senses
-- Grouping before the join looks up each name once. This reads the whole corpus.
SELECT s.name, s.lexname, top.documents, top.mentions
FROM (
  SELECT synset_id, count(*) AS documents, sum(count) AS mentions
  FROM concept_counts
  GROUP BY synset_id
  ORDER BY mentions DESC, synset_id
  LIMIT 20
) top
JOIN synsets s ON s.id = top.synset_id
ORDER BY top.mentions DESC, s.id;

-- # The nouns of a document
-- Each with its sense. Here and below, put a key in quotes in place of the subquery.
SELECT w.position, w.form, w.lemma, s.name, s.lexname
FROM documents d
JOIN words w ON w.doc_id = d.id
JOIN synsets s ON s.id = w.bsid
WHERE d.key = (SELECT min(key) FROM documents)
ORDER BY w.position;

-- # The longest chains of a document
-- Flexible chains are runs of neighbouring nouns with a common hypernym.
SELECT c.number, s.name, c.size, group_concat(w.form, ', ') AS words
FROM documents d
JOIN chains c ON c.doc_id = d.id
JOIN words w ON w.doc_id = d.id AND w.position BETWEEN c.first_position AND c.last_position
JOIN synsets s ON s.id = c.synset_id
WHERE d.key = (SELECT min(key) FROM documents) AND c.kind = 'flex'
GROUP BY c.number
ORDER BY c.size DESC, c.number
LIMIT 10;

-- # How a document's concepts are spread
-- Bin 0 counts uses that follow close on the last one, and bin 3 those far from it.
WITH bins AS MATERIALIZED (
  SELECT h.synset_id, h.bin, h.count
  FROM documents d
  JOIN histograms h ON h.doc_id = d.id
  WHERE d.key = (SELECT min(key) FROM documents) AND h.recipe = 'concepts'
)
SELECT s.name, sum(count * (bin = 0)) AS bin0, sum(count * (bin = 1)) AS bin1,
       sum(count * (bin = 2)) AS bin2, sum(count * (bin = 3)) AS bin3
FROM bins
JOIN synsets s ON s.id = bins.synset_id
GROUP BY s.id
ORDER BY sum(count) DESC, s.name
LIMIT 10;

-- # Similar documents, by cosine
-- With `'flex-3'` for `'concepts'`, once `lexchain vectors DB flex-3` has stored it, these are
-- the scores of `lexchain similar --vectors flex-3`. This reads the whole corpus.
WITH one AS MATERIALIZED (
  SELECT h.doc_id, h.synset_id, h.bin, h.count
  FROM documents d
  JOIN histograms h ON h.doc_id = d.id
  WHERE d.key = (SELECT min(key) FROM documents) AND h.recipe = 'concepts'
), terms AS (
  SELECT h.doc_id, h.count * h.count AS square, h.count * one.count AS product
  FROM histograms h
  LEFT JOIN one ON one.synset_id = h.synset_id AND one.bin = h.bin
  WHERE h.recipe = 'concepts'
), best AS (
  SELECT doc_id, sum(product) / sqrt(1.0 * sum(square) * (SELECT sum(count * count) FROM one)) AS cosine
  FROM terms
  GROUP BY doc_id
  HAVING cosine > 0 AND doc_id NOT IN (SELECT doc_id FROM one)
  ORDER BY cosine DESC, doc_id
  LIMIT 10
)
SELECT d.key, best.cosine
FROM best
JOIN documents d ON d.id = best.doc_id
ORDER BY best.cosine DESC, d.id;

-- # The hypernyms of a sense
-- From a beagle up to entity, with the information content of each step.
SELECT h.distance, above.name, round(above.ic, 2) AS ic
FROM synsets s
JOIN hypernym_closure h ON h.synset_id = s.id
JOIN synsets above ON above.id = h.ancestor_id
WHERE s.name = 'beagle.n.01'
ORDER BY h.distance, above.name;

-- # What two senses have in common
-- Their most informative common ancestor; its content is their Resnik similarity.
SELECT s.name, s.ic
FROM hypernym_closure a
JOIN hypernym_closure b ON b.ancestor_id = a.ancestor_id
JOIN synsets s ON s.id = a.ancestor_id
WHERE a.synset_id = (SELECT id FROM synsets WHERE name = 'car.n.01')
  AND b.synset_id = (SELECT id FROM synsets WHERE name = 'bicycle.n.01')
ORDER BY s.ic DESC
LIMIT 1;

-- # The clusters of the latest run
-- Each with its parent and its most typical document. `lexchain cluster` makes a run.
SELECT c.cluster, c.label, c.size, parent.label AS parent,
       (SELECT key FROM documents WHERE id = m.doc_id) AS typical, round(m.score, 3) AS score
FROM (
  SELECT run_id, cluster, doc_id, max(score) AS score
  FROM cluster_members
  WHERE run_id = (SELECT max(id) FROM cluster_runs)
  GROUP BY cluster
) m
JOIN clusters c USING (run_id, cluster)
LEFT JOIN clusters parent ON parent.run_id = c.run_id AND parent.cluster = c.parent
ORDER BY c.cluster;

-- # Clusters against labels
-- How the documents of each cluster of the latest run divide among the labels.
SELECT m.cluster, d.label, count(*) AS documents
FROM cluster_members m
JOIN documents d ON d.id = m.doc_id
WHERE m.run_id = (SELECT max(id) FROM cluster_runs)
GROUP BY m.cluster, d.label
ORDER BY m.cluster, documents DESC, d.label;
