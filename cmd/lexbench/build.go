package main

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"lexchain/cmd/lexbench/internal/corpus"
)

//go:embed nltk_peer.py
var nltkScript string

const (
	stockBleve = "stock Bleve"
	// ftsTable is the peer's table, and has nothing to do with lexchain's file.
	ftsTable = "CREATE VIRTUAL TABLE docs USING fts5(id UNINDEXED, text, tokenize = porter)"
	// quickRounds multiplies --repeat for commands that take a moment.
	quickRounds = 3
	// settleTime lets files just written grow older than the coarsest clock of
	// a file system, so that their times can be trusted.
	settleTime = 2 * time.Second
)

// building is a side that makes the file or folder called name anew, with the
// command that it gets for a draft's name.
func (b *bench) building(w workspace, name string, build func(draft string) command) side {
	return func(int) (f figure, err error) {
		err = w.replace(name, func(draft string) error {
			c := build(draft)
			c.dir = string(w)
			if f, _, err = c.run(b.ctx, b.programs.stopwatch); err == nil {
				f.FileBytes, err = sizeOf(w.path(draft))
			}
			return err
		})
		return f, err
	}
}

// creating is a side that adds input to a new file.
func (b *bench) creating(w workspace, name, input string) side {
	return b.building(w, name, func(draft string) command {
		return command{args: []string{b.programs.lexchain, "add", draft, input}}
	})
}

// addingCorpus is a side that builds the workspace's database.
func (b *bench) addingCorpus(w workspace) side {
	return func(round int) (figure, error) {
		if err := w.remove(agedFolder); err != nil {
			return figure{}, err
		}
		return b.creating(w, database, corpusFile)(round)
	}
}

func (b *bench) indexingWithBleve() side {
	return b.building(b.base, bleveIndex, func(draft string) command {
		return command{stdin: corpusFile, args: []string{b.programs.stockbleve, "index", draft}}
	})
}

// need builds what an earlier row or run has not left in the workspace.
func need(w workspace, name string, build side) error {
	if w.has(name) {
		return nil
	}
	_, err := build(0)
	return err
}

func (b *bench) needDatabase(w workspace) error { return need(w, database, b.addingCorpus(w)) }

func (b *bench) needBothIndexes() error {
	return errors.Join(b.needDatabase(b.base), need(b.base, bleveIndex, b.indexingWithBleve()))
}

// needFirstBuild times the build if this run has not: an earlier run's time
// may be of another program, or under another load.
func (b *bench) needFirstBuild() error {
	if b.firstBuild.Runs > 0 {
		return nil
	}
	f, err := interleave(b.repeat, b.addingCorpus(b.base))
	if err == nil {
		b.firstBuild = f[0]
	}
	return err
}

func (b *bench) add() ([]row, error) {
	var fts side
	if sqlite := findSQLite(b.ctx, ftsTable); sqlite != "" {
		if err := b.base.ensureTable(b.docs); err != nil {
			return nil, err
		}
		fts = b.building(b.base, "fts5.db", func(draft string) command {
			// .import is one transaction.
			return command{args: append([]string{sqlite}, sqliteArgs(draft, ftsTable, ".import --csv "+corpusTable+" docs")...)}
		})
	}
	f, err := interleave(b.repeat, b.addingCorpus(b.base), b.indexingWithBleve(), fts)
	if err != nil {
		return nil, err
	}
	b.firstBuild = f[0]
	return []row{
		compare("add", "`add`, into a new file", f[0], stockBleve, f[1], addGoal),
		compare("add-fts5", "`add`, into a new file", f[0], "SQLite FTS5", f[2], goal{}),
	}, nil
}

func (b *bench) nltk() ([]row, error) {
	if err := b.needFirstBuild(); err != nil {
		return nil, err
	}
	const probe = "from nltk.corpus import wordnet as w, wordnet_ic as ic; w.synsets('dog'); ic.open('ic-semcor.dat')"
	f, err := interleave(1, b.inPython(probe, nltkScript, corpusFile))
	if err != nil {
		return nil, err
	}
	return []row{compare("add-nltk", "`add`, into a new file", b.firstBuild, "NLTK, Jiang-Conrath pass", f[0], goal{})}, nil
}

// inPython is a side that runs a script, or nil if no Python passes the probe.
func (b *bench) inPython(probe, script string, args ...string) side {
	python := findPython(b.ctx, b.python, probe)
	if python == "" {
		return nil
	}
	return func(int) (figure, error) { return b.run(b.base, append([]string{python, "-c", script}, args...)...) }
}

func (b *bench) size() ([]row, error) {
	if err := b.needDatabase(b.base); err != nil {
		return nil, err
	}
	size, err := sizeOf(b.base.path(database))
	if err != nil {
		return nil, err
	}
	ours, text := figure{FileBytes: size}, figure{FileBytes: b.textBytes}
	return []row{compare("size", "File size", ours, "the text", text, sizeGoal(b.textBytes))}, nil
}

// newDocuments returns a function that writes the i-th of n new documents to a
// file of its own, for use, and then removes it.
func (b *bench) newDocuments(n int) func(i int, use func(file string) (figure, error)) (figure, error) {
	docs := slices.Collect(corpus.NewGenerator(b.docs, b.seed).Similar(n))
	return func(i int, use func(string) (figure, error)) (figure, error) {
		file := fmt.Sprintf("document-%d.jsonl", i)
		err := b.base.writeFile(file, func(out io.Writer) error { return corpus.Write(b.ctx, out, slices.Values(docs[i:i+1])) })
		if err != nil {
			return figure{}, err
		}
		f, err := use(file)
		return f, errors.Join(err, b.base.remove(file))
	}
}

// addingSingly is a side that adds another of n new documents to db in each round.
func (b *bench) addingSingly(db string, n int) side {
	with := b.newDocuments(n)
	return func(round int) (figure, error) {
		return with(round, func(file string) (figure, error) { return b.run(b.base, b.programs.lexchain, "add", db, file) })
	}
}

func (b *bench) oneDocument() ([]row, error) {
	const scratch = "scratch.db"
	if err := b.needFirstBuild(); err != nil {
		return nil, err
	}
	if err := b.base.copyDatabase(scratch); err != nil {
		return nil, err
	}
	rounds := b.repeat * quickRounds
	with := b.newDocuments(rounds)
	f, err := interleave(rounds, b.addingSingly(scratch, rounds), func(round int) (figure, error) {
		return with(round, func(file string) (figure, error) { return b.creating(b.base, "new.db", file)(round) })
	})
	if err != nil {
		return nil, err
	}
	return []row{
		compare("add-one", "`add` of one document", f[0], "the first build", b.firstBuild, addOneGoal),
		compare("new-file", "A new file with one document", f[1], "the first build", b.firstBuild, newFileGoal),
	}, nil
}

func (b *bench) unchangedFolder() ([]row, error) {
	const db = "folder.db"
	if !b.base.has(corpusFiles) {
		if err := b.base.writeFiles(b.docs); err != nil {
			return nil, err
		}
		time.Sleep(settleTime)
	}
	var again []figure
	first, err := interleave(b.repeat, func(round int) (figure, error) {
		built, err := b.creating(b.base, db, corpusFiles)(round)
		for i := 0; i < quickRounds && err == nil; i++ {
			var f figure
			f, err = b.run(b.base, b.programs.lexchain, "add", db, corpusFiles)
			again = append(again, f)
		}
		return built, err
	})
	if err != nil {
		return nil, err
	}
	return []row{compare("folder", "`add` of an unchanged folder", summarize(again), "its first build", first[0], folderGoal)}, nil
}
