package store

// plannerStatistics tells SQLite's planner what a typical file looks like, as
// ANALYZE would if it were run on every add. Without it, "which documents
// mention any kind of X" scans every count in place of following the closure.
const plannerStatistics = `
ANALYZE sqlite_schema;
DELETE FROM sqlite_stat1;
INSERT INTO sqlite_stat1 VALUES
	('synsets', '_synsets_by_name', '117659 1'),
	('senses', 'senses', '206941 2 2 1'),
	('senses', '_senses_by_synset', '206941 2'),
	('hypernyms', 'hypernyms', '97666 2 1'),
	('hypernyms', '_hypernyms_by_hypernym', '97666 5'),
	('hypernym_closure', 'hypernym_closure', '825356 10 1'),
	('hypernym_closure', '_closure_by_ancestor', '825356 10'),
	('documents', 'sqlite_autoindex_documents_1', '20000 1'),
	('_spans', NULL, '20000'),
	('_words', NULL, '1000000'),
	('_concept_counts', '_concept_counts', '800000 160000 10 1');
`
