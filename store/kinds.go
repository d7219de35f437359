package store

// NounsOfKinds returns, in order, the nouns of a document whose senses are any
// of some synsets or kinds of them.
func (s *Snapshot) NounsOfKinds(document int64, synsets []int64) ([]Noun, error) {
	return s.scanNouns(s.conn.QueryContext(s.ctx, selectNouns+`WHERE w.bsid IN (
		SELECT h.synset_id FROM json_each(?2) k CROSS JOIN hypernym_closure h ON h.ancestor_id = k.value)`,
		jsonList([]int64{document}), jsonList(synsets)))
}
