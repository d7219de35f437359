-- The schema of a lexchain file. A stock sqlite3 3.40 reads all of it.
--
-- Names without a leading underscore are public and stay as they are. Names
-- with one are internal. Tables and views that you add survive every command.

-------------------------------------------------------------------- WordNet

CREATE TABLE synsets (
  id      INTEGER PRIMARY KEY, -- 1 to 4 (n, v, a, r) * 10^8 + WordNet's offset
  name    TEXT NOT NULL,       -- as in NLTK: dog.n.01
  pos     TEXT NOT NULL,       -- n, v, a or r
  lemmas  TEXT NOT NULL,       -- dog, domestic_dog, Canis_familiaris
  lexname TEXT NOT NULL,       -- noun.animal
  depth   INTEGER NOT NULL,    -- along first hypernyms; entity is 0
  ic      REAL,                -- information content; NULL if it has no count
  gloss   TEXT                 -- NULL until `lexchain glosses`
);

CREATE TABLE senses (
  lemma     TEXT NOT NULL,     -- lower case, with underscores
  pos       TEXT NOT NULL,
  synset_id INTEGER NOT NULL REFERENCES synsets,
  rank      INTEGER NOT NULL,  -- 1 is the most frequent sense
  tag_count INTEGER NOT NULL,  -- uses in SemCor
  sense_key TEXT NOT NULL,
  PRIMARY KEY (lemma, pos, rank)
) WITHOUT ROWID;

CREATE TABLE hypernyms (       -- instance hypernyms too
  synset_id   INTEGER NOT NULL REFERENCES synsets,
  hypernym_id INTEGER NOT NULL REFERENCES synsets,
  rank        INTEGER NOT NULL, -- 1 is the first in WordNet's file
  PRIMARY KEY (synset_id, rank)
) WITHOUT ROWID;

CREATE TABLE hypernym_closure ( -- nouns; each is its own ancestor at 0
  synset_id   INTEGER NOT NULL REFERENCES synsets,
  ancestor_id INTEGER NOT NULL REFERENCES synsets,
  distance    INTEGER NOT NULL, -- by the shortest path
  PRIMARY KEY (ancestor_id, synset_id)
) WITHOUT ROWID;

------------------------------------------------------------------ Documents

CREATE TABLE settings (        -- what made the file; `reindex` changes it
  name  TEXT PRIMARY KEY,
  value NOT NULL
);

CREATE TABLE sources (         -- what `add` was pointed at
  name    TEXT PRIMARY KEY,
  root    TEXT,                -- relative to this file's folder; NULL if none
  options TEXT NOT NULL DEFAULT '{}' -- JSON
);

CREATE TABLE skipped (         -- what could not be read, and why
  source TEXT NOT NULL REFERENCES sources,
  path   TEXT NOT NULL,
  line   INTEGER,
  reason TEXT NOT NULL
);

CREATE TABLE documents (       -- label and meta are yours to edit
  id         INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused
  key        TEXT NOT NULL UNIQUE,
  source     TEXT NOT NULL REFERENCES sources,
  title      TEXT,
  label      TEXT,             -- for scoring and display only
  word_count INTEGER NOT NULL, -- all words of text, not only nouns
  updated_at TEXT NOT NULL,    -- UTC, ISO 8601
  meta       TEXT DEFAULT '{}' CHECK (meta IS NULL OR json_valid(meta)),
  text       TEXT NOT NULL
);

CREATE TABLE _files (          -- files read to the end, and how they looked
  source    TEXT NOT NULL REFERENCES sources,
  path      TEXT NOT NULL,
  size      INTEGER NOT NULL,
  stamp     INTEGER NOT NULL,  -- from its times of change
  documents INTEGER NOT NULL,
  PRIMARY KEY (source, path)
) WITHOUT ROWID;

CREATE TABLE _origins (        -- each document as its source gave it
  doc_id  INTEGER PRIMARY KEY REFERENCES documents,
  source  TEXT NOT NULL REFERENCES sources,
  path    TEXT NOT NULL,       -- its file within the root; '' if the root is it
  hash    INTEGER NOT NULL,    -- of title and text
  label   TEXT,
  meta    TEXT,
  marks   BLOB                 -- places in text as lines and pages of the file
);

CREATE INDEX _origins_by_file ON _origins (source, path);

------------------------------------------------- Words, chains and histograms
-- Each fact is written once, on the row of a word; the views spread them out.

CREATE TABLE _spans (          -- the rows of _words that a document owns
  doc_id INTEGER PRIMARY KEY REFERENCES documents,
  first  INTEGER NOT NULL,
  last   INTEGER NOT NULL,
  chunk  INTEGER NOT NULL,
  block  INTEGER NOT NULL      -- where its concept counts are
);

CREATE TABLE _words (
  id    INTEGER PRIMARY KEY,
  start INTEGER,
  form  TEXT,
  lemma TEXT,                  -- NULL if it is lower(form)
  bsid  INTEGER REFERENCES synsets,
  bin   INTEGER,               -- on the first word of a bin: 4 * count + bin
  -- The rest describe the chains that open at this word.
  flex_number    INTEGER,
  flex_size      INTEGER,      -- NULL if 1
  flex_id        INTEGER,      -- NULL if it is bsid, as are the next two
  fixed_id       INTEGER,
  flex2fix_id    INTEGER,
  synonym_number INTEGER,
  synonym_size   INTEGER,      -- NULL if 1
  synonym_reach  INTEGER       -- last position less the first; NULL if 0
);

-- Each word with its document. The likelihoods tell the planner that a span is
-- about 50 words, and NOT INDEXED that a word is no way to find its span. CROSS
-- JOIN would say so too, but would also fix the order of the tables around it.
CREATE VIEW _placed AS
SELECT s.doc_id, w.id - s.first + 1 AS position, s.last - s.first + 1 AS nouns, s.chunk, w.*
FROM _spans s JOIN _words w NOT INDEXED
  ON likelihood(w.id >= s.first, 0.007) AND likelihood(w.id <= s.last, 0.007);

-- One row for each WordNet noun of text: substr(text, start, length) = form.
-- position counts a document's nouns from 1.
CREATE VIEW words (doc_id, position, start, length, form, lemma, bsid) AS
SELECT doc_id, position, start, length(form), form, coalesce(lemma, lower(form)), bsid FROM _placed;

CREATE TABLE _chain_kinds (
  name TEXT PRIMARY KEY,
  id   INTEGER NOT NULL
) WITHOUT ROWID;

INSERT INTO _chain_kinds VALUES ('flex', 1), ('synonym', 2), ('fixed', 3), ('flex2fix', 4);

-- Lexical chains, numbered from 1 within a document and kind. This is one SELECT
-- because SQLite works out all of a UNION ALL before it groups a join with it.
CREATE VIEW chains (doc_id, kind, number, synset_id, first_position, last_position, size) AS
SELECT doc_id, k.name,
  CAST(CASE k.id WHEN 1 THEN flex_number WHEN 2 THEN synonym_number ELSE (position - 1) / chunk + 1 END AS INTEGER),
  CAST(coalesce(CASE k.id WHEN 1 THEN flex_id WHEN 3 THEN fixed_id WHEN 4 THEN flex2fix_id END, bsid) AS INTEGER),
  position,
  CASE k.id WHEN 1 THEN position + coalesce(flex_size, 1) - 1 WHEN 2 THEN position + coalesce(synonym_reach, 0)
    ELSE min(position + chunk - 1, nouns) END,
  CASE k.id WHEN 1 THEN coalesce(flex_size, 1) WHEN 2 THEN coalesce(synonym_size, 1)
    ELSE min(chunk, nouns - position + 1) END
FROM _chain_kinds k, _placed
WHERE CASE k.id WHEN 1 THEN flex_number WHEN 2 THEN synonym_number ELSE (position - 1) % chunk = 0 END;

-- Counts are kept in blocks of documents, so that an add touches one block and
-- not a page for every concept of the corpus.
CREATE TABLE _blocks (
  id   INTEGER PRIMARY KEY,
  size INTEGER NOT NULL
);

CREATE TABLE _concept_counts (
  block     INTEGER,
  synset_id INTEGER REFERENCES synsets,
  doc_id    INTEGER REFERENCES documents,
  count     INTEGER,
  PRIMARY KEY (block, synset_id, doc_id)
) WITHOUT ROWID;

-- How often each document uses each sense. Fast by synset_id; for one
-- document, group words instead.
CREATE VIEW concept_counts (synset_id, doc_id, count) AS
SELECT synset_id, doc_id, count FROM _concept_counts WHERE block IN (SELECT id FROM _blocks);

CREATE TABLE _recipes (        -- stored by `lexchain vectors`
  id   INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE
);

CREATE TABLE _histograms (
  recipe_id INTEGER REFERENCES _recipes,
  doc_id    INTEGER REFERENCES documents,
  feature,                     -- a synset's id, or a term
  bin       INTEGER,
  count     INTEGER,
  PRIMARY KEY (recipe_id, doc_id, feature, bin)
) WITHOUT ROWID;

CREATE INDEX _histograms_by_feature ON _histograms (recipe_id, feature, bin, doc_id, count);

CREATE TABLE _histogram_norms (
  recipe_id INTEGER REFERENCES _recipes,
  doc_id    INTEGER REFERENCES documents,
  squares   INTEGER NOT NULL,  -- the sum of the squared counts
  PRIMARY KEY (recipe_id, doc_id)
) WITHOUT ROWID;

-- Raw counts of the bins that are not zero, from bin 0. The recipe 'concepts'
-- is always there; term stands in for synset_id in bow-raw and bow-nouns.
-- Each column has one affinity in both halves, or a join could not enter them.
CREATE VIEW histograms (doc_id, recipe, synset_id, term, bin, count) AS
SELECT doc_id, 'concepts', bsid, NULL, bin % 4, bin / 4 FROM _placed WHERE bin IS NOT NULL
UNION ALL
SELECT h.doc_id, +r.name, CAST(CASE WHEN h.feature < '' THEN h.feature END AS INTEGER),
       CASE WHEN h.feature >= '' THEN h.feature END, +h.bin, +h.count
FROM _recipes r JOIN _histograms h ON h.recipe_id = r.id;

--------------------------------------------------------------- Cluster runs

CREATE TABLE cluster_runs (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  method     TEXT NOT NULL,    -- kmeans or chains
  recipe     TEXT NOT NULL,
  k          INTEGER NOT NULL,
  seed       INTEGER NOT NULL,
  params     TEXT NOT NULL,    -- JSON, with the analysis settings
  silhouette REAL,             -- mean, by cosine
  ari        REAL,             -- against documents.label, where there is one
  nmi        REAL,
  created_at TEXT NOT NULL,
  revision   INTEGER NOT NULL  -- of the corpus that was clustered
);

CREATE TABLE clusters (
  run_id   INTEGER NOT NULL REFERENCES cluster_runs ON DELETE CASCADE,
  cluster  INTEGER NOT NULL,   -- from 1, largest first; parents follow, after k
  parent   INTEGER,            -- a row of this table that has no members itself
  label    TEXT NOT NULL,      -- yours to edit
  size     INTEGER NOT NULL,
  concepts TEXT NOT NULL DEFAULT '[]', -- JSON: names of the synsets that set it apart
  words    TEXT NOT NULL DEFAULT '[]', -- JSON: the words that do
  PRIMARY KEY (run_id, cluster)
);

CREATE TABLE cluster_members (
  run_id  INTEGER NOT NULL,
  cluster INTEGER NOT NULL,
  doc_id  INTEGER NOT NULL REFERENCES documents,
  score   REAL NOT NULL,       -- how typical the document is
  PRIMARY KEY (run_id, cluster, doc_id),
  FOREIGN KEY (run_id, cluster) REFERENCES clusters ON DELETE CASCADE
) WITHOUT ROWID;

CREATE INDEX _members_by_document ON cluster_members (doc_id);

------------------------------------------------------------ The search index

CREATE TABLE _state (
  generation INTEGER NOT NULL, -- counts commits, so that readers drop caches
  revision   INTEGER NOT NULL, -- counts documents added, changed and removed
  writing    INTEGER NOT NULL  -- 1 only inside lexchain's own transactions
);

CREATE TABLE _blobs (          -- the lexicon and counts of --wordnet and --ic
  name TEXT PRIMARY KEY,
  data BLOB NOT NULL
);

CREATE TABLE _segments (
  id        INTEGER PRIMARY KEY AUTOINCREMENT,
  size      INTEGER NOT NULL,  -- bytes of postings
  removed   INTEGER NOT NULL,  -- documents that await a purge
  documents BLOB NOT NULL
);

CREATE TABLE _postings (       -- blocks of terms, each with its list
  id      INTEGER PRIMARY KEY,
  segment INTEGER NOT NULL REFERENCES _segments,
  field   INTEGER NOT NULL,
  first   BLOB NOT NULL,
  block   BLOB NOT NULL,
  UNIQUE (segment, field, first)
);

CREATE TABLE _space (          -- the fitted weights and latent basis
  revision INTEGER NOT NULL,
  header   BLOB NOT NULL
);

CREATE TABLE _features (
  bucket  INTEGER PRIMARY KEY,
  weights BLOB NOT NULL
);

CREATE TABLE _basis (
  bucket INTEGER PRIMARY KEY,
  rows   BLOB NOT NULL
);

CREATE TABLE _norms (          -- the lengths of a segment's sparse vectors
  segment INTEGER PRIMARY KEY REFERENCES _segments,
  norms   BLOB NOT NULL
);

CREATE TABLE _latent (         -- its latent vectors, a page of them to a row
  id      INTEGER PRIMARY KEY,
  segment INTEGER NOT NULL REFERENCES _segments,
  first   INTEGER NOT NULL,
  vectors BLOB NOT NULL,
  UNIQUE (segment, first)
);

------------------------------------------ Made after WordNet has been loaded

CREATE UNIQUE INDEX _synsets_by_name ON synsets (name);
CREATE INDEX _senses_by_synset ON senses (synset_id);
CREATE INDEX _hypernyms_by_hypernym ON hypernyms (hypernym_id);
CREATE INDEX _closure_by_synset ON hypernym_closure (synset_id);

CREATE TRIGGER _guard_insert BEFORE INSERT ON documents WHEN (SELECT NOT writing FROM _state)
BEGIN SELECT RAISE(ABORT, 'this document would not be indexed: use lexchain add'); END;

CREATE TRIGGER _guard_delete BEFORE DELETE ON documents WHEN (SELECT NOT writing FROM _state)
BEGIN SELECT RAISE(ABORT, 'this document would stay in the index: use lexchain remove'); END;

CREATE TRIGGER _guard_id BEFORE UPDATE ON documents WHEN new.id IS NOT old.id -- it may be called rowid
BEGIN SELECT RAISE(ABORT, 'only label and meta can be edited here: an id never changes'); END;

CREATE TRIGGER _guard_update BEFORE UPDATE OF key, source, title, word_count, text ON documents
WHEN (SELECT NOT writing FROM _state)
 AND (new.key, new.source, new.title, new.word_count, new.text)
     IS NOT (old.key, old.source, old.title, old.word_count, old.text)
BEGIN SELECT RAISE(ABORT, 'only label and meta can be edited here: change the source and run lexchain add'); END;

CREATE TRIGGER _guard_settings_insert BEFORE INSERT ON settings WHEN (SELECT NOT writing FROM _state)
BEGIN SELECT RAISE(ABORT, 'the index was built with these settings: use lexchain reindex'); END;

CREATE TRIGGER _guard_settings_update BEFORE UPDATE ON settings WHEN (SELECT NOT writing FROM _state)
BEGIN SELECT RAISE(ABORT, 'the index was built with these settings: use lexchain reindex'); END;

CREATE TRIGGER _guard_settings_delete BEFORE DELETE ON settings WHEN (SELECT NOT writing FROM _state)
BEGIN SELECT RAISE(ABORT, 'the index was built with these settings: use lexchain reindex'); END;

CREATE TRIGGER _guard_sources_delete BEFORE DELETE ON sources
WHEN (SELECT NOT writing FROM _state) AND EXISTS (SELECT 1 FROM _origins WHERE source = old.name)
BEGIN SELECT RAISE(ABORT, 'this source still has documents: use lexchain remove'); END;

CREATE TRIGGER _guard_sources_update BEFORE UPDATE OF name ON sources
WHEN (SELECT NOT writing FROM _state) AND new.name IS NOT old.name
BEGIN SELECT RAISE(ABORT, 'documents know their source by its name, which cannot be edited here'); END;
