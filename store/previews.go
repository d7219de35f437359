package store

// openingLength is how many characters of its text a preview has.
const openingLength = 300

// A Preview is enough of a document to know it by.
type Preview struct {
	Key     string `json:"key"`
	Title   string `json:"title"`
	Label   string `json:"label"`
	Opening string `json:"opening"` // the start of its text
}

// Previews returns the previews of the documents that have these keys, by key.
func (s *Snapshot) Previews(keys []string) (map[string]Preview, error) {
	statement, err := s.conn.prepared(`
		SELECT d.key, coalesce(substr(d.title, 1, ?2), ''), coalesce(d.label, ''), substr(d.text, 1, ?2)
		FROM json_each(?1) j CROSS JOIN documents d ON d.key = j.value`)
	if err != nil {
		return nil, err
	}
	previews := make(map[string]Preview, len(keys))
	rows, err := statement.QueryContext(s.ctx, jsonList(keys), openingLength)
	err = eachRow(rows, err, func() error {
		var p Preview
		err := rows.Scan(&p.Key, &p.Title, &p.Label, &p.Opening)
		previews[p.Key] = p
		return err
	})
	return previews, err
}
