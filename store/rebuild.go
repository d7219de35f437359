package store

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lexchain"
	"lexchain/semantic"
)

// Rebuilt says what [Writer.Rebuild] found wrong on its way.
type Rebuilt struct {
	// Lost names the tables that were missing and whose rows cannot be worked out
	// again. If "settings" is among them, the defaults took their place.
	Lost []string
}

// Rebuild makes all that is derived from the documents afresh, in one
// transaction, whatever state it was in. settings turns the file's settings into
// the new ones. refill is called on an empty index, and must hand every document
// to [Tx.PutAnalysis].
func (w *Writer) Rebuild(settings func(semantic.Settings) (semantic.Settings, error), refill func(*Tx) error) (r Rebuilt, err error) {
	if err := w.db.creation.wait(w.ctx); err != nil {
		return r, err
	}
	standard, err := standardLayout(w.ctx)
	if err != nil {
		return r, err
	}
	if err := w.db.salvage(w.ctx, standard); err != nil {
		return r, err
	}
	// No transaction starts without the one row of _state.
	state, _ := standard.find("_state")
	prelude := strings.Replace(state.sql, "TABLE", "TABLE IF NOT EXISTS", 1) + `;
		DELETE FROM _state WHERE rowid > (SELECT min(rowid) FROM _state);
		INSERT INTO _state SELECT ` + firstState() + ` WHERE NOT EXISTS (SELECT 1 FROM _state)`
	err = w.commit(prelude, func(tx *Tx) (err error) {
		if r.Lost, err = tx.restorePrimary(standard); err != nil {
			return err
		}
		old, err := tx.Settings()
		if errors.Is(err, ErrDamaged) {
			old, r.Lost = semantic.Settings{}, append(r.Lost, "settings")
		} else if err != nil {
			return err
		}
		chosen, err := settings(old)
		if err != nil {
			return err
		}
		model, err := semantic.NewModel(chosen)
		if err != nil {
			return err
		}
		if err := tx.replaceDerived(standard, model); err != nil {
			return err
		}
		if err := refill(tx); err != nil {
			return err
		}
		return tx.Settle()
	})
	slices.Sort(r.Lost)
	r.Lost = slices.Compact(r.Lost)
	return r, err
}

// restorePrimary makes the primary tables that are missing, and returns their
// names. It then brings their rows into line with documents.
func (tx *Tx) restorePrimary(standard layout) (lost []string, err error) {
	have, err := tx.conn.layout(tx.ctx)
	if err != nil {
		return nil, err
	}
	for _, o := range standard {
		if _, ok := have.find(o.name); ok || !o.primary() {
			continue
		} else if o.name == "documents" {
			return nil, errors.New("the table documents has been dropped or renamed, so there is no text to rebuild from")
		}
		if _, err := tx.conn.ExecContext(tx.ctx, o.sql); err != nil {
			return nil, err
		}
		lost = append(lost, o.name)
	}
	// A document with no origin gets one that matches no text, so that the next
	// add, which will read every file of its source, updates it.
	_, err = tx.conn.ExecContext(tx.ctx, `
		INSERT OR IGNORE INTO sources (name) SELECT DISTINCT source FROM documents;
		DELETE FROM _files WHERE source NOT IN (SELECT name FROM sources)
			OR source IN (SELECT source FROM documents WHERE id NOT IN (SELECT doc_id FROM _origins))
			OR source IN (SELECT source FROM _origins WHERE doc_id NOT IN (SELECT id FROM documents));
		DELETE FROM _origins WHERE doc_id NOT IN (SELECT id FROM documents);
		INSERT INTO _origins (doc_id, source, path, hash)
			SELECT id, source, '', 0 FROM documents WHERE id NOT IN (SELECT doc_id FROM _origins);
		DELETE FROM skipped WHERE source NOT IN (SELECT name FROM sources);
		DELETE FROM clusters WHERE run_id NOT IN (SELECT id FROM cluster_runs);
		DELETE FROM cluster_members WHERE doc_id NOT IN (SELECT id FROM documents)
			OR (run_id, cluster) NOT IN (SELECT run_id, cluster FROM clusters);
		UPDATE clusters AS c SET size = (SELECT count(*) FROM cluster_members WHERE (run_id, cluster) = (c.run_id, c.cluster))`)
	if err != nil {
		return nil, err
	}
	err = tx.conn.QueryRowContext(tx.ctx,
		`SELECT max(?, coalesce(max(revision), 0)) FROM cluster_runs`, tx.revision).Scan(&tx.revision)
	return lost, cmp.Or(err, tx.tidyClusters(0))
}

// replaceDerived drops all but the primary tables and makes them again, with
// WordNet in them and no documents. Dropping a table takes the indexes and
// triggers that users have put on it, so those are made again too.
func (tx *Tx) replaceDerived(standard layout, model *semantic.Model) error {
	have, err := tx.conn.layout(tx.ctx)
	if err != nil {
		return err
	}
	glosses, err := tx.keptGlosses(have, model)
	if err != nil {
		return err
	}
	var drops, users []string
	for _, o := range have {
		if ours, ok := standard.find(o.name); ok && !ours.primary() {
			drops = append(drops, fmt.Sprintf("DROP %s IF EXISTS %s;", o.kind, quoted(o.name)))
		} else if table, on := standard.find(o.table); !ok && on && !table.primary() {
			users = append(users, o.sql+";")
		}
	}
	// The schema is run as a whole, for the rows that it inserts.
	tables, indexes, _ := strings.Cut(strings.ReplaceAll(lexchain.Schema, "CREATE TABLE", "CREATE TABLE IF NOT EXISTS"), afterLoad)
	if _, err := tx.conn.ExecContext(tx.caller, strings.Join(drops, "")+tables); err != nil {
		return err
	}
	if err := cmp.Or(tx.putSettings(model), tx.putWordNet(model)); err != nil {
		return err
	}
	if _, err := tx.conn.ExecContext(tx.caller, indexes+plannerStatistics); err != nil {
		return err
	}
	if err := tx.restoreGlosses(glosses); err != nil {
		return err
	}
	_, err = tx.conn.ExecContext(tx.caller, strings.Join(users, "\n"))
	return err
}

// keptGlosses returns the file's glosses by the names of their synsets, unless
// they are those of another WordNet than model's.
func (tx *Tx) keptGlosses(have layout, model *semantic.Model) (map[string]string, error) {
	if synsets, _ := have.find("synsets"); !strings.Contains(synsets.sql, "gloss ") {
		return nil, nil
	}
	glosses := map[string]string{}
	rows, err := tx.conn.QueryContext(tx.ctx, `SELECT name, gloss FROM synsets WHERE gloss IS NOT NULL
		AND NOT EXISTS (SELECT 1 FROM settings WHERE name = 'wordnet' AND value <> ?)`, model.Lexicon().Version())
	return glosses, eachRow(rows, err, func() error {
		var name, gloss string
		err := rows.Scan(&name, &gloss)
		glosses[name] = gloss
		return err
	})
}

func (tx *Tx) restoreGlosses(byName map[string]string) error {
	if len(byName) == 0 {
		return nil
	}
	var ids []int64
	var glosses []string
	rows, err := tx.conn.QueryContext(tx.ctx, `SELECT id, name FROM synsets ORDER BY id`)
	err = eachRow(rows, err, func() error {
		var id int64
		var name string
		err := rows.Scan(&id, &name)
		if gloss, ok := byName[name]; ok {
			ids, glosses = append(ids, id), append(glosses, gloss)
		}
		return err
	})
	return cmp.Or(err, tx.PutGlosses(ids, glosses))
}

// PutAnalysis writes what is derived from a batch of documents that are in the
// file, have their IDs, and are not in the index.
func (tx *Tx) PutAnalysis(b *Batch) error {
	update, err := tx.conn.prepared(`UPDATE documents SET word_count = ?2 WHERE id = ?1 AND word_count IS NOT ?2`)
	for i := 0; i < len(b.Documents) && err == nil; i++ {
		_, err = update.ExecContext(tx.ctx, b.Documents[i].ID, b.wordCounts[i])
	}
	if err != nil {
		return err
	}
	return tx.putAnalysis(b)
}
