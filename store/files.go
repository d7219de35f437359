package store

// A File is how a source's file looked when all of it was last stored.
type File struct {
	Size      int64 // Unread if the file must be read again
	Stamp     int64 // changes whenever the file does
	Documents int   // NotDocument if it proved not to be one
}

// Special values in a [File].
const (
	Unread      = -1
	NotDocument = -1
)

// Files returns, by path, those files of a source that have been read or that
// have documents: all, or those at or under a path.
func (s *Snapshot) Files(source, under string) (map[string]File, error) {
	wanted := `source = ?1 AND ?2 = ''`
	if under != "" { // one range, which the indexes can serve; '0' comes after '/'
		wanted = `source = ?1 AND path >= ?2 AND path < ?2 || '0' AND (path = ?2 OR path > ?2 || '/')`
	}
	files := map[string]File{}
	rows, err := s.conn.QueryContext(s.ctx, `
		SELECT path, size, stamp, documents FROM _files WHERE `+wanted+` UNION ALL
		SELECT path, ?3, 0, 0 FROM (
			SELECT DISTINCT path FROM _origins WHERE `+wanted+` EXCEPT
			SELECT path FROM _files WHERE `+wanted+` ORDER BY 1)`, source, under, Unread)
	var path string
	var f File
	return files, eachRow(rows, err, func() error {
		err := rows.Scan(&path, &f.Size, &f.Stamp, &f.Documents)
		files[path] = f
		return err
	})
}

// PutFile records how a file looks.
func (tx *Tx) PutFile(source, path string, f File) error {
	statement, err := tx.conn.prepared(`INSERT OR REPLACE INTO _files VALUES (?, ?, ?, ?, ?)`)
	if err == nil {
		_, err = statement.ExecContext(tx.ctx, source, path, f.Size, f.Stamp, f.Documents)
	}
	return err
}

// ForgetFiles deletes what is recorded of files, but not their documents.
func (tx *Tx) ForgetFiles(source string, paths []string) error {
	_, err := tx.conn.ExecContext(tx.ctx,
		`DELETE FROM _files WHERE source = ? AND path IN (SELECT value FROM json_each(?))`, source, jsonList(paths))
	return err
}

// DocumentsOf returns the ids of the documents that came from a file.
func (s *Snapshot) DocumentsOf(source, path string) ([]int64, error) {
	statement, err := s.conn.prepared(`SELECT doc_id FROM _origins WHERE source = ? AND path = ?`)
	if err != nil {
		return nil, err
	}
	return column[int64](statement.QueryContext(s.ctx, source, path))
}

// A Skip is a row of skipped: a file or record that could not be read.
type Skip struct {
	Source string
	Path   string // as in keys: the folder's name and the path within it
	Line   int    // 0 for a whole file
	Reason string
}

// SkippedPaths returns the paths of a source's rows in skipped.
func (s *Snapshot) SkippedPaths(source string) ([]string, error) {
	return column[string](s.conn.QueryContext(s.ctx, `SELECT DISTINCT path FROM skipped WHERE source = ?`, source))
}

// ClearSkips deletes a source's rows in skipped that have these paths.
func (tx *Tx) ClearSkips(source string, paths []string) error {
	_, err := tx.conn.ExecContext(tx.ctx,
		`DELETE FROM skipped WHERE source = ? AND path IN (SELECT value FROM json_each(?))`, source, jsonList(paths))
	return err
}

// PutSkips adds rows to skipped.
func (tx *Tx) PutSkips(skips []Skip) error {
	in := tx.insert("skipped", "source, path, line, reason")
	for _, s := range skips {
		in.text(s.Source).text(s.Path).intOrNull(int32(s.Line)).text(s.Reason)
	}
	return in.close()
}
