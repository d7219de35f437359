package store

import (
	"path/filepath"
	"testing"

	lib "modernc.org/sqlite/lib"

	"lexchain/semantic"
)

func TestStatementsAreCompiledOnce(t *testing.T) {
	db, _, err := OpenOrCreate(t.Context(), filepath.Join(t.TempDir(), "x.db"), semantic.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	err = db.Read(t.Context(), func(s *Snapshot) error {
		for id := range int64(3) {
			_, _ = s.Document(id) // there is none
		}
		if len(s.conn.direct) == 0 {
			t.Error("no statement was kept")
		}
		for query, st := range s.conn.direct {
			if n := lib.Xsqlite3_stmt_status(st.tls, st.handle, lib.SQLITE_STMTSTATUS_REPREPARE, 0); n > 0 {
				t.Errorf("compiled %d more times: %s", n, query)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
