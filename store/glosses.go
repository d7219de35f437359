package store

// Glosses returns the definitions that the file has for these synsets, by id.
func (s *Snapshot) Glosses(ids []int64) (map[int64]string, error) {
	glosses := map[int64]string{}
	rows, err := s.conn.QueryContext(s.ctx, `SELECT s.id, s.gloss
		FROM json_each(?) j CROSS JOIN synsets s ON s.id = j.value WHERE s.gloss IS NOT NULL`, jsonList(ids))
	return glosses, eachRow(rows, err, func() error {
		var id int64
		var gloss string
		err := rows.Scan(&id, &gloss)
		glosses[id] = gloss
		return err
	})
}

// PutGlosses sets the definitions of the synsets with these ids.
func (tx *Tx) PutGlosses(ids []int64, glosses []string) error {
	update, err := tx.conn.prepared(`UPDATE synsets SET gloss = ?2 WHERE id = ?1 AND gloss IS NOT ?2`)
	for i := 0; i < len(ids) && err == nil; i++ {
		_, err = update.ExecContext(tx.ctx, ids[i], glosses[i])
	}
	return err
}
