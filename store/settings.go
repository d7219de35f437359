package store

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"

	"lexchain/semantic"
)

// analysisVersion changes whenever the same text and settings would give other
// terms, senses or concepts, so that queries would no longer meet the index.
const analysisVersion = "1"

// Model returns the analysis that the file was built with.
func (s *Snapshot) Model() (*semantic.Model, error) {
	s.db.mu.Lock()
	model, current := s.db.model, s.db.current
	s.db.mu.Unlock()
	if model != nil && current == s.generation && !s.private {
		return model, nil
	}
	var digest string
	err := s.scan(`SELECT value FROM settings WHERE name = 'digest'`, func(row statement) error {
		digest = row.text(0)
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.db.mu.Lock()
	defer s.db.mu.Unlock()
	s.db.current = 0
	if err := s.loadModel(digest); err != nil {
		return nil, err
	}
	if !s.private {
		s.db.current = s.generation
	}
	return s.db.model, nil
}

// loadModel makes the DB's model the one with a digest.
func (s *Snapshot) loadModel(digest string) error {
	switch {
	case s.db.model != nil && s.db.digest == digest:
		return nil
	case digest == "":
		return fmt.Errorf("%w: the settings are missing", ErrDamaged)
	case !strings.HasPrefix(digest, analysisVersion+":"):
		return ErrStale
	}
	settings, err := s.Settings()
	if err != nil {
		return err
	}
	model, err := semantic.NewModel(settings)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	s.db.model, s.db.digest = model, digest
	return nil
}

// Settings returns the file's analysis settings, even if they are [ErrStale].
func (s *Snapshot) Settings() (semantic.Settings, error) {
	values := map[string][]byte{}
	rows, err := s.conn.QueryContext(s.ctx, `SELECT name, value FROM settings UNION ALL SELECT 'file:' || name, data FROM _blobs`)
	err = eachRow(rows, err, func() error {
		var name string
		var value []byte
		err := rows.Scan(&name, &value)
		values[name] = value
		return err
	})
	if err != nil {
		return semantic.Settings{}, err
	}
	depth, depthErr := strconv.Atoi(string(values["min_depth"]))
	chunk, chunkErr := strconv.Atoi(string(values["chunk"]))
	if err := cmp.Or(depthErr, chunkErr); err != nil {
		return semantic.Settings{}, fmt.Errorf("%w: settings: %w", ErrDamaged, err)
	}
	settings := semantic.Settings{
		Senses: string(values["senses"]), Nouns: string(values["nouns"]),
		Measure: string(values["measure"]), IC: string(values["ic"]),
		MinDepth: depth, Chunk: chunk,
		ICFile: values["file:ic"], WordNet: values["file:wordnet"],
	}
	if list, ok := values["stopwords"]; ok {
		settings.Stopwords = append([]string{}, strings.Fields(string(list))...)
	}
	return settings, nil
}

// putSettings replaces the file's settings with those of model.
func (tx *Tx) putSettings(model *semantic.Model) error {
	if _, err := tx.conn.ExecContext(tx.ctx, `DELETE FROM settings; DELETE FROM _blobs`); err != nil {
		return err
	}
	s, lexicon := model.Settings(), model.Lexicon()
	_, err := tx.conn.ExecContext(tx.ctx, `INSERT INTO settings VALUES
		('senses', ?), ('nouns', ?), ('measure', ?), ('ic', ?), ('min_depth', ?), ('chunk', ?),
		('wordnet', ?), ('analysis_version', ?), ('digest', ?), ('wordnet_licence', ?)`,
		s.Senses, s.Nouns, s.Measure, s.IC, s.MinDepth, s.Chunk,
		lexicon.Version(), analysisVersion, digestOf(s), lexicon.Licence())
	if err == nil && s.Stopwords != nil {
		_, err = tx.conn.ExecContext(tx.ctx, `INSERT INTO settings VALUES ('stopwords', ?)`, strings.Join(s.Stopwords, " "))
	}
	if err == nil && s.ICFile != nil {
		_, err = tx.conn.ExecContext(tx.ctx, `INSERT INTO _blobs VALUES ('ic', ?)`, s.ICFile)
	}
	if err == nil && s.WordNet != nil {
		_, err = tx.conn.ExecContext(tx.ctx, `INSERT INTO _blobs VALUES ('wordnet', ?)`, s.WordNet)
	}
	return err
}

// digestOf sums up an analysis, so that a long-lived reader can tell from one
// short value whether the model that it holds is still the file's.
func digestOf(s semantic.Settings) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s %s %s %s %d %d %t %q %x %x", s.Senses, s.Nouns, s.Measure, s.IC,
		s.MinDepth, s.Chunk, s.Stopwords == nil, s.Stopwords, sha256.Sum256(s.ICFile), sha256.Sum256(s.WordNet)))
	return fmt.Sprintf("%s:%x", analysisVersion, sum[:8])
}

// SameSettings reports whether a and b would analyse text alike.
func SameSettings(a, b semantic.Settings) bool {
	return digestOf(a.WithDefaults()) == digestOf(b.WithDefaults())
}
