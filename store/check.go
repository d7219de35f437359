package store

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lexchain/semantic"
	"lexchain/semantic/wordnet"
)

// A Finding is one thing that is wrong with a file.
type Finding struct {
	Part    string `json:"part"` // "sqlite", "schema", "settings", "wordnet", "rows" or "index"
	Problem string `json:"problem"`
}

// maxFindings is how many findings of one part are listed one by one.
const maxFindings = 20

// A checker gathers the findings about one state of a file.
type checker struct {
	*Snapshot
	standard layout
	model    *semantic.Model
	part     string
	findings []Finding
	inPart   int
}

func (c *checker) found(problem string) {
	if c.inPart++; c.inPart <= maxFindings {
		c.findings = append(c.findings, Finding{c.part, problem})
	}
}

// run does one part of the check. An error that damage explains is a finding.
func (c *checker) run(part string, check func() error) error {
	c.part, c.inPart = part, 0
	err := explain(check())
	if c.caller.Err() != nil {
		return context.Cause(c.caller)
	}
	if errors.Is(err, ErrDamaged) || errors.Is(err, ErrStale) {
		c.found(strings.TrimPrefix(err.Error(), ErrDamaged.Error()+": "))
		err = nil
	}
	if more := c.inPart - maxFindings; more > 0 {
		c.findings = append(c.findings, Finding{part, fmt.Sprintf("and %d more", more)})
	}
	return err
}

// Check verifies SQLite's pages, the schema, the settings and the WordNet tables,
// and then the text, its rows and its postings against each other. It changes
// nothing, and returns no findings for a sound file.
func (db *DB) Check(ctx context.Context) ([]Finding, error) {
	if err := db.creation.wait(ctx); err != nil {
		return nil, err
	}
	standard, err := standardLayout(ctx)
	if err != nil {
		return nil, err
	}
	c := &checker{standard: standard}
	// DB.Read would refuse some of the files that there is most to say about.
	err = withConn(ctx, fileURI(db.path, readWrite+tolerant), func(conn *conn) error {
		c.Snapshot = &Snapshot{db: db, conn: conn, ctx: context.WithoutCancel(ctx), caller: ctx, private: true}
		// What comes later relies on these three.
		for _, step := range []struct {
			part  string
			check func() error
		}{{"sqlite", c.pages}, {"schema", c.schema}, {"settings", c.settings}} {
			if err := c.run(step.part, step.check); err != nil || len(c.findings) > 0 {
				return err
			}
		}
		return errors.Join(c.run("wordnet", c.wordNet), c.run("rows", c.rows), c.run("index", c.postings))
	})
	return c.findings, err
}

func (c *checker) pages() error {
	// The first read takes the lock, and keeps it to the end of the check.
	if _, err := c.conn.ExecContext(c.caller, `BEGIN; PRAGMA schema_version`); err != nil {
		return err
	}
	faults, err := c.conn.fileFaults(c.caller, c.db.path, fmt.Sprintf("integrity_check(%d)", maxFindings))
	for _, fault := range faults {
		c.found(fault)
	}
	return err
}

// schema allows more columns in a primary table, as users may add their own.
func (c *checker) schema() error {
	have, err := c.conn.layout(c.ctx)
	if err != nil {
		return err
	}
	for _, want := range c.standard {
		if o, ok := have.find(want.name); !ok {
			c.found(fmt.Sprintf("the %s %s is missing", want.kind, want.name))
		} else if !want.primary() && definition(o.sql) != definition(want.sql) {
			c.found(fmt.Sprintf("the %s %s is not as lexchain makes it", want.kind, want.name))
		}
	}
	if c.inPart > 0 {
		return nil
	}
	kinds, err := column[int](c.conn.QueryContext(c.ctx, `SELECT id FROM _chain_kinds ORDER BY name`))
	if err != nil {
		return err
	} else if !slices.Equal(kinds, []int{3, 1, 4, 2}) {
		c.found("_chain_kinds has been changed")
	}
	writing, err := column[int](c.conn.QueryContext(c.ctx, `SELECT writing IS NOT 0 FROM _state`))
	if err == nil && (len(writing) != 1 || writing[0] != 0) {
		c.found("_state has been changed")
	}
	return err
}

// definition returns a statement without its comments and white space.
func definition(sql string) string {
	var bare strings.Builder
	for line := range strings.Lines(sql) {
		line, _, _ = strings.Cut(line, "--")
		bare.WriteString(strings.Join(strings.Fields(line), ""))
	}
	return bare.String()
}

func (c *checker) settings() error {
	settings, err := c.Settings()
	if err != nil {
		return err
	}
	if c.model, err = c.Model(); err != nil {
		return err
	}
	digests, err := column[string](c.conn.QueryContext(c.ctx, `SELECT value FROM settings WHERE name = 'digest'`))
	if err == nil && strings.Join(digests, "") != digestOf(settings.WithDefaults()) {
		c.found("the settings are not those that the index was built with")
	}
	return err
}

// wordNet compares each table with the lexicon, by a count and a sum of its ids.
func (c *checker) wordNet() error {
	type total struct{ rows, sum int64 }
	var synsets, senses, hypernyms, closure total
	add := func(t *total, n int64) { t.rows, t.sum = t.rows+1, t.sum+n }
	lexicon := c.model.Lexicon()
	var related []wordnet.Synset
	var ancestors []wordnet.Ancestor
	for s := range wordnet.Synset(lexicon.Len()) {
		add(&synsets, lexicon.ID(s)+int64(len(lexicon.Name(s))+lexicon.Depth(s)))
		related = lexicon.Related(related[:0], s, wordnet.Hypernym)
		for _, h := range related {
			add(&hypernyms, lexicon.ID(s)+2*lexicon.ID(h))
		}
		if int(s) < lexicon.Nouns() {
			ancestors = lexicon.Ancestors(ancestors[:0], s)
			for _, a := range ancestors {
				add(&closure, lexicon.ID(s)+2*lexicon.ID(a.Synset)+int64(a.Distance))
			}
		}
	}
	for s := range lexicon.AllSenses() {
		add(&senses, lexicon.ID(s.Synset)+int64(s.Rank+s.TagCount))
	}
	for _, table := range []struct {
		name, sum string
		want      total
	}{
		{"synsets", "id + length(CAST(name AS BLOB)) + depth", synsets},
		{"senses", "synset_id + rank + tag_count", senses},
		{"hypernyms", "synset_id + 2 * hypernym_id", hypernyms},
		{"hypernym_closure", "synset_id + 2 * ancestor_id + distance", closure},
	} {
		var have total
		err := c.conn.QueryRowContext(c.caller,
			"SELECT count(*), CAST(total("+table.sum+") AS INTEGER) FROM "+table.name).Scan(&have.rows, &have.sum)
		if err != nil {
			return err
		}
		if have != table.want {
			c.found(fmt.Sprintf("%s has been changed: it has %d rows, and WordNet %d", table.name, have.rows, table.want.rows))
		}
	}
	return nil
}
