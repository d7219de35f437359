package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// tolerant opens a file that is shorter than its header says, or whose schema
// has a fault, where an ordinary connection would refuse every statement.
const tolerant = "&_pragma=writable_schema(1)"

// expendableTables are the primary ones whose rows the next add writes again.
var expendableTables = []string{"_files", "_origins", "skipped", "_state"}

// faults returns what one of SQLite's own checks, such as quick_check(1), finds.
func (c *conn) faults(ctx context.Context, check string) (faults []string, err error) {
	err = c.selectRows(ctx, "PRAGMA "+check, func([]string) error { return nil }, func(row []Value) error {
		for line := range strings.Lines(row[0].Text) {
			if line = strings.TrimSpace(line); line != "ok" && !strings.HasPrefix(line, "***") {
				faults = append(faults, line)
			}
		}
		return nil
	})
	if errors.Is(err, ErrDamaged) {
		return append(faults, "the file's pages cannot all be read"), nil
	}
	return faults, err
}

// fileFaults is faults for the whole file, which is at path. SQLite's checks do
// not notice that the last page has been cut short.
func (c *conn) fileFaults(ctx context.Context, path, check string) ([]string, error) {
	faults, err := c.faults(ctx, check)
	if err != nil {
		return nil, err
	}
	var pageSize int64
	if err := c.QueryRowContext(ctx, `PRAGMA page_size`).Scan(&pageSize); err != nil {
		return faults, err
	}
	info, err := os.Stat(path)
	if err == nil && info.Size()%pageSize != 0 {
		faults = slices.Insert(faults, 0, "the file ends in the middle of a page, as after an unfinished copy")
	}
	return faults, err
}

// salvage does nothing to a file whose pages are sound. Otherwise it forgets the
// derived tables that are damaged, and has SQLite copy the rest to fresh pages.
// To drop such a table, or to write at all, could overwrite a document's page.
func (db *DB) salvage(ctx context.Context, standard layout) error {
	return withConn(ctx, fileURI(db.path, readWrite+tolerant), func(c *conn) error {
		if _, err := c.ExecContext(ctx, `BEGIN`); err != nil {
			return err
		}
		have, err := c.layout(ctx)
		if err != nil {
			return beyondRepair("the list of tables", err)
		}
		if faults, err := c.fileFaults(ctx, db.path, "quick_check(1)"); err != nil || len(faults) == 0 {
			return err
		}
		var forget []string
		for _, o := range have {
			if o.kind != "table" {
				continue
			}
			faults, err := c.faults(ctx, "quick_check("+quoted(o.name)+")")
			if err != nil {
				return err
			}
			if _, ours := standard.find(o.name); len(faults) > 0 && (!ours || o.primary() && !slices.Contains(expendableTables, o.name)) {
				return beyondRepair("the table "+o.name, errors.New(faults[0]))
			} else if len(faults) > 0 {
				forget = append(forget, o.name)
			}
		}
		// SQLite lets no transaction write that has met with damage.
		_, err = c.ExecContext(ctx, `ROLLBACK;
			DELETE FROM sqlite_schema WHERE tbl_name IN (SELECT value FROM json_each(?)); VACUUM`, jsonList(forget))
		return err
	})
}

// beyondRepair does not wrap ErrDamaged, whose advice is to reindex.
func beyondRepair(what string, cause error) error {
	if errors.Is(cause, context.Canceled) {
		return cause
	}
	return fmt.Errorf("%s is damaged and cannot be worked out again (%s); restore a copy, add the sources to a new file, "+
		"or save what is left with sqlite3's .recover", what, cause.Error())
}
