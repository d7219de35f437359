package store

// plannerStatistics tells SQLite's planner what a typical file looks like, as
// ANALYZE would if it were run on every add. Without it, "which documents
// mention any kind of X" scans every count in place of following the closure.
// An ancestor has 10 descendants on average, but those that people ask about have
// far more, and a plan that scans the words for each of them would never end.
const plannerStatistics = `
ANALYZE sqlite_schema;
DELETE FROM sqlite_stat1 WHERE tbl IN ('synsets', 'senses', 'hypernyms', 'hypernym_closure', 'documents', 'cluster_members',
	'_chain_kinds', '_blocks', '_recipes', '_histograms', '_spans', '_words', '_concept_counts');
INSERT INTO sqlite_stat1 VALUES
	('synsets', '_synsets_by_name', '117659 1'),
	('senses', 'senses', '206941 2 2 1'),
	('senses', '_senses_by_synset', '206941 2'),
	('hypernyms', 'hypernyms', '97666 2 1'),
	('hypernyms', '_hypernyms_by_hypernym', '97666 5'),
	('hypernym_closure', 'hypernym_closure', '825356 1000 1'),
	('hypernym_closure', '_closure_by_synset', '825356 10'),
	('documents', 'sqlite_autoindex_documents_1', '20000 1'),
	('_chain_kinds', '_chain_kinds', '4 1'),
	('_blocks', NULL, '6'),
	('_recipes', 'sqlite_autoindex__recipes_1', '2 1'),
	('_histograms', '_histograms', '2000000 1000000 50 2 1'),
	('_histograms', '_histograms_by_feature', '2000000 1000000 50 20 1 1'),
	('cluster_members', 'cluster_members', '40000 20000 1000 1'),
	('cluster_members', '_members_by_document', '40000 2'),
	('_spans', NULL, '20000'),
	('_words', NULL, '1000000'),
	('_concept_counts', '_concept_counts', '800000 130000 10 1');
`
