package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"lexchain/cmd/lexbench/internal/corpus"
)

// options are the flags of a run.
type options struct {
	lexchain, python, work       string
	only                         []string
	repeat, queries, adds, scale int
	seed                         uint64
}

// A group is rows that are measured together, under one name for --only.
type group struct {
	name    string
	measure func(*bench) ([]row, error)
	slow    bool // run only when named
}

// groups returns what can be measured, in the order of the table.
func (o options) groups() []group {
	if o.scale > 1 {
		return []group{
			{name: "add", measure: (*bench).scaledAdd},
			{name: "text", measure: (*bench).scaledText},
			{name: "search", measure: (*bench).scaledSearch},
			{name: "similar", measure: (*bench).scaledSimilar},
			{name: "cluster", measure: (*bench).scaledCluster},
		}
	}
	return []group{
		{name: "add", measure: (*bench).add},
		{name: "nltk", measure: (*bench).nltk, slow: true},
		{name: "text", measure: (*bench).text},
		{name: "library", measure: (*bench).library},
		{name: "search", measure: (*bench).search},
		{name: "similar", measure: (*bench).similar},
		{name: "cluster", measure: (*bench).cluster},
		{name: "size", measure: (*bench).size},
		{name: "one", measure: (*bench).oneDocument},
		{name: "folder", measure: (*bench).unchangedFolder},
		{name: "cookbook", measure: (*bench).cookbook},
		{name: "aged", measure: (*bench).aged},
	}
}

func (o options) chosenGroups() ([]group, error) {
	groups := o.groups()
	var names []string
	for _, g := range groups {
		names = append(names, g.name)
	}
	for _, name := range o.only {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("--only has no %q here; choose from %v", name, names)
		}
	}
	return slices.DeleteFunc(groups, func(g group) bool {
		return !slices.Contains(o.only, g.name) && (len(o.only) > 0 || g.slow)
	}), nil
}

// A bench is one run on one corpus.
type bench struct {
	options
	ctx       context.Context
	programs  programs
	docs      []corpus.Document
	textBytes int64
	base      workspace
	// firstBuild is this run's figure for adding the corpus, once it has one.
	firstBuild figure
}

// errIncomplete reports that the table has rows that failed.
var errIncomplete = errors.New("some rows failed; the table says why")

// measure runs the groups. One that fails is a row that says so, and the rest go on.
func measure(ctx context.Context, path string, groups []group, o options, progress io.Writer) (_ report, err error) {
	b := &bench{options: o, ctx: ctx}
	if b.docs, err = corpus.Read(ctx, path); err != nil {
		return report{}, err
	}
	for _, d := range b.docs {
		b.textBytes += int64(len(d.Title) + len(d.Text))
	}
	if o.work == "" {
		if o.work, err = os.MkdirTemp("", "lexbench"); err != nil {
			return report{}, err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(o.work)) }()
	}
	if b.work, err = filepath.Abs(o.work); err != nil {
		return report{}, err
	}
	if b.base, err = newWorkspace(ctx, b.work, b.docs); err != nil {
		return report{}, err
	}
	_, _ = fmt.Fprintln(progress, "Building the programs")
	if b.programs, err = buildPrograms(ctx, filepath.Join(b.work, "lexbench-programs"), o.lexchain); err != nil {
		return report{}, err
	}

	r := report{
		Corpus: filepath.Base(path), Documents: len(b.docs), TextBytes: b.textBytes, Seed: o.seed,
		System: runtime.GOOS + "/" + runtime.GOARCH, Cores: runtime.NumCPU(),
	}
	for _, g := range groups {
		_, _ = fmt.Fprintln(progress, "Timing", g.name)
		rows, failure := g.measure(b)
		if ctx.Err() != nil {
			return r, errors.New("interrupted")
		}
		if failure != nil {
			rows, err = append(rows, row{Name: g.name, What: g.name, Note: "failed: " + failure.Error()}), errIncomplete
		}
		r.Rows = append(r.Rows, rows...)
	}
	return r, err
}

// run times a program in a workspace.
func (b *bench) run(w workspace, args ...string) (figure, error) {
	f, _, err := command{dir: string(w), args: args}.run(b.ctx, b.programs.stopwatch)
	return f, err
}
