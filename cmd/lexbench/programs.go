package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// programs are the absolute paths of the Go programs that a run needs.
type programs struct {
	lexchain, libsearch, stockbleve, stopwatch string
}

// buildPrograms builds into dir, as a release is built: without cgo. It builds
// lexchain too, unless given one.
func buildPrograms(ctx context.Context, dir, lexchain string) (programs, error) {
	args := []string{"build", "-buildvcs=false", "-o", dir + string(filepath.Separator)}
	build := func(pkg string) string {
		args = append(args, "lexchain/cmd/"+pkg)
		path := filepath.Join(dir, filepath.Base(pkg))
		if runtime.GOOS == "windows" {
			path += ".exe"
		}
		return path
	}
	p := programs{
		libsearch:  build("lexbench/internal/libsearch"),
		stockbleve: build("lexbench/internal/stockbleve"),
		stopwatch:  build("lexbench/internal/stopwatch"),
	}
	var err error
	if lexchain == "" {
		p.lexchain = build("lexchain")
	} else if p.lexchain, err = findProgram(lexchain); err != nil {
		return p, err
	}
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return p, fmt.Errorf("lexbench needs Go, and must run inside lexchain's source tree: %w\n%s", err, out)
	}
	return p, nil
}

func findProgram(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

// findPython returns a Python that can run the statements of probe: the given
// one, or else the first on the PATH. It returns "" if there is none.
func findPython(ctx context.Context, given, probe string) string {
	candidates := []string{given}
	if given == "" {
		candidates = nil
		for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
			if filepath.IsAbs(dir) {
				candidates = append(candidates, filepath.Join(dir, "python3"), filepath.Join(dir, "python"))
			}
		}
	}
	for _, name := range candidates {
		if path, err := findProgram(name); err == nil && exec.CommandContext(ctx, path, "-c", probe).Run() == nil {
			return path
		}
	}
	return ""
}

// findSQLite returns the sqlite3 program if it can run the SQL of probe, or "".
func findSQLite(ctx context.Context, probe string) string {
	path, err := findProgram("sqlite3")
	if err != nil || exec.CommandContext(ctx, path, sqliteArgs(":memory:", probe)...).Run() != nil {
		return ""
	}
	return path
}

// sqliteArgs makes sqlite3 stop at an error and ignore the user's .sqliterc.
func sqliteArgs(db string, statements ...string) []string {
	args := []string{"-batch", "-bail", "-init", os.DevNull, db}
	for _, statement := range statements {
		if strings.HasPrefix(statement, "-") { // a comment, not an option
			statement = " " + statement
		}
		args = append(args, statement)
	}
	return args
}
