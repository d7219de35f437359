package ingest

import (
	"maps"
	"slices"

	"lexchain/ingest/format"
	"lexchain/store"
)

// mustMigrate reports whether a stored source gets another name, root or options.
func (r *run) mustMigrate() bool {
	return slices.ContainsFunc(r.targets, (*target).migrates)
}

func (t *target) migrates() bool {
	return !t.isShared() && (len(t.absorbed) > 0 || t.stored != nil && t.stored.row() != t.row())
}

// migrate gives stored documents the source, path and key that they would have
// if their source had always been as it now is. They keep their ids.
func (r *run) migrate(tx *store.Tx) error {
	for _, t := range r.targets {
		if t.migrates() {
			if err := t.migrate(tx); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *target) migrate(tx *store.Tx) error {
	if err := tx.PutSource(t.row()); err != nil {
		return err
	}
	if t.stored != nil {
		if err := t.rekey(tx, absorption{source: t.stored}); err != nil {
			return err
		}
	}
	for _, old := range t.absorbed {
		// With two versions of one source, the new keys are taken already.
		if old.at != "" || t.stored == nil {
			if err := t.rekey(tx, old); err != nil {
				return err
			}
		}
		if err := tx.MergeSource(old.name, t.name, old.at); err != nil {
			return err
		}
	}
	files, err := tx.Files(t.name, "")
	if err != nil {
		return err
	}
	for path := range files {
		if t.scopes.cover(path) && err == nil {
			err = tx.PutFile(t.name, path, store.File{Size: store.Unread})
		}
	}
	return err
}

func (t *target) rekey(tx *store.Tx, old absorption) error {
	files, err := tx.Files(old.name, "")
	for _, path := range slices.Sorted(maps.Keys(files)) {
		newPath := joinPath(old.at, path)
		from, to := old.readingFor(path).Prefix, t.readingFor(newPath).Prefix
		if from != to && err == nil {
			err = tx.ChangePrefix(old.name, path, from, to)
		}
		if old.at == "" || err != nil {
			continue
		}
		// Whole files and the messages of a folder's mailbox are keyed by path.
		if fileType, _ := format.TypeOf(newPath); old.Folder != "" {
			err = tx.ChangePrefix(old.name, path, to+old.fileName(path), to+t.fileName(newPath))
		} else if fileType == "mbox" {
			err = tx.ChangePrefix(old.name, path, to, to+t.fileName(newPath)+"#")
		}
	}
	return err
}
