package store

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// rowRules are what must hold between the tables. Each query returns the ids of
// the documents that break its rule.
var rowRules = []struct{ problem, query string }{
	{"has no record of its words", `SELECT id FROM documents WHERE id NOT IN (SELECT doc_id FROM _spans)`},
	{"has no record of its source", `SELECT id FROM documents d
		WHERE NOT EXISTS (SELECT 1 FROM _origins WHERE doc_id = d.id AND source = d.source)`},
	{"has words that its chains or bins do not add up to", `SELECT s.doc_id FROM _spans s WHERE (
		SELECT count(*), total(iif(flex_number IS NULL, 0, coalesce(flex_size, 1))),
		       total(iif(synonym_number IS NULL, 0, coalesce(synonym_size, 1))), total(bin / 4)
		FROM _words WHERE id BETWEEN s.first AND s.last
		) <> (last - first + 1, last - first + 1, last - first + 1, last - first + 1)`},
	{"has concept counts that differ from its words", `SELECT doc_id FROM (
		SELECT doc_id, count AS n, 1.0 * count * synset_id AS ids FROM concept_counts
		UNION ALL SELECT doc_id, -count(*), -total(bsid) FROM words GROUP BY doc_id
		) GROUP BY doc_id HAVING total(n) <> 0 OR total(ids) <> 0`},
	{"has a stored histogram that is missing or does not add up", `SELECT s.doc_id FROM _recipes r CROSS JOIN _spans s
		WHERE (SELECT squares FROM _histogram_norms WHERE recipe_id = r.id AND doc_id = s.doc_id)
		IS NOT (SELECT total(count * count) FROM _histograms WHERE recipe_id = r.id AND doc_id = s.doc_id)`},
}

func (c *checker) rows() error {
	for _, rule := range rowRules {
		ids, err := c.integers(rule.query)
		for i := 0; i < len(ids) && err == nil; i++ {
			err = c.foundIn(ids[i], rule.problem)
		}
		if err != nil {
			return err
		}
	}
	if err := c.references(); err != nil {
		return err
	}
	stray, err := c.integers(`SELECT (SELECT count(*) FROM _words) - (SELECT count(*) FROM words)`)
	if err == nil && stray[0] != 0 {
		c.found(fmt.Sprintf("%d words belong to no document", stray[0]))
	}
	if err != nil {
		return err
	}
	for page, err := range c.Texts() {
		for i := 0; i < len(page) && err == nil; i++ {
			err = c.wordsOf(page[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// integers runs a query of one column in a way that Ctrl-C can always stop.
func (c *checker) integers(query string) (values []int64, err error) {
	err = c.Select(c.caller, query, func([]string) error { return nil }, func(row []Value) error {
		values = append(values, row[0].Integer)
		return nil
	})
	return values, damageIfSQL(err)
}

// foundIn reports a problem of the document with an id, which may be gone.
func (c *checker) foundIn(id int64, problem string) error {
	name := fmt.Sprintf("the removed document %d", id)
	if c.inPart < maxFindings {
		keys, err := column[string](c.conn.QueryContext(c.ctx, `SELECT key FROM documents WHERE id = ?`, id))
		if err != nil {
			return err
		} else if len(keys) > 0 {
			name = fmt.Sprintf("%q", keys[0])
		}
	}
	c.found(fmt.Sprintf("%s %s", name, problem))
	return nil
}

// references checks the foreign keys of our tables, but for WordNet's.
func (c *checker) references() error {
	for _, o := range c.standard {
		if o.kind != "table" || slices.Contains([]string{"senses", "hypernyms", "hypernym_closure"}, o.name) {
			continue
		}
		var rows int
		var parents string
		err := c.conn.QueryRowContext(c.caller, `SELECT count(*), coalesce(group_concat(DISTINCT parent), '')
			FROM pragma_foreign_key_check(?)`, o.name).Scan(&rows, &parents)
		if err != nil {
			return err
		}
		if rows > 0 {
			c.found(fmt.Sprintf("%d rows of %s refer to rows that %s lacks", rows, o.name, parents))
		}
	}
	return nil
}

// wordsOf checks that each of a document's words stands where its row says. SQL's
// substr would take time quadratic in the length of the text.
func (c *checker) wordsOf(d Document) error {
	statement, err := c.conn.prepared(`SELECT coalesce(start, 0), coalesce(form, '') FROM words WHERE doc_id = ? ORDER BY position`)
	if err != nil {
		return err
	}
	if !utf8.ValidString(d.Text) || strings.Contains(d.Text, "\x00") {
		c.found(fmt.Sprintf("%q has damaged text, which reindex cannot mend: remove it and add it again", d.Key))
	}
	rest, at, sound := d.Text, 1, true
	rows, err := statement.QueryContext(c.ctx, d.ID)
	err = eachRow(rows, err, func() error {
		var start int
		var form string
		err := rows.Scan(&start, &form)
		for ; at < start && rest != ""; at++ {
			_, size := utf8.DecodeRuneInString(rest)
			rest = rest[size:]
		}
		sound = sound && at == start && form != "" && strings.HasPrefix(rest, form)
		return err
	})
	if err == nil && !sound {
		c.found(fmt.Sprintf("%q has words that are not in its text", d.Key))
	}
	return cmp.Or(err, c.caller.Err())
}
