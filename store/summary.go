package store

// A Summary is the counts of a file.
type Summary struct {
	Bytes     int64           `json:"bytes"`
	Format    int             `json:"format"`
	Documents int             `json:"documents"`
	Words     int64           `json:"words"`
	Nouns     int64           `json:"nouns"`
	Labels    int             `json:"labels"`
	Skipped   int             `json:"skipped"`
	Glosses   bool            `json:"glosses"`
	Sources   []SourceSummary `json:"sources"`
}

// A SourceSummary is a source with its counts.
type SourceSummary struct {
	Name      string `json:"name"`
	Root      string `json:"root,omitempty"` // as stored: relative to the file's folder
	Documents int    `json:"documents"`
	Skipped   int    `json:"skipped"`
}

// Summary counts what the file holds. It reads no text.
func (s *Snapshot) Summary() (Summary, error) {
	sum := Summary{Format: FormatVersion, Sources: []SourceSummary{}}
	err := s.conn.QueryRowContext(s.ctx, `SELECT count(*), coalesce(sum(word_count), 0), count(DISTINCT label),
		(SELECT coalesce(sum(last - first + 1), 0) FROM _spans),
		(SELECT page_count * page_size FROM pragma_page_count, pragma_page_size),
		EXISTS (SELECT 1 FROM (SELECT gloss FROM synsets LIMIT 100) WHERE gloss IS NOT NULL)
		FROM documents`).Scan(&sum.Documents, &sum.Words, &sum.Labels, &sum.Nouns, &sum.Bytes, &sum.Glosses)
	if err != nil {
		return sum, err
	}
	rows, err := s.conn.QueryContext(s.ctx, `
		SELECT name, coalesce(root, ''), (SELECT count(*) FROM _origins WHERE source = name), coalesce(k.n, 0)
		FROM sources LEFT JOIN (SELECT source, count(*) AS n FROM skipped GROUP BY 1) k ON k.source = name ORDER BY name`)
	err = eachRow(rows, err, func() error {
		var source SourceSummary
		err := rows.Scan(&source.Name, &source.Root, &source.Documents, &source.Skipped)
		sum.Sources, sum.Skipped = append(sum.Sources, source), sum.Skipped+source.Skipped
		return err
	})
	return sum, err
}
