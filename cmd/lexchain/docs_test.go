package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lexchain/ingest/sample"
)

// A shown command stands in a page, with the output that the page says it has.
type shown struct {
	command string
	output  []string
}

// shownCommands returns the lexchain commands in a page's sh and console blocks.
func shownCommands(page string) (commands []shown) {
	ours := regexp.MustCompile(`^(\$ )?(\w+ \| )?(lexchain|sqlite3) `)
	for _, block := range regexp.MustCompile("(?s)```(sh|console)\n(.*?)```").FindAllStringSubmatch(page, -1) {
		open := false
		for line := range strings.Lines(strings.ReplaceAll(block[2], "\\\n", " ")) {
			if line = strings.TrimRight(line, " \n"); ours.MatchString(line) {
				commands, open = append(commands, shown{command: strings.TrimPrefix(line, "$ ")}), block[1] == "console"
			} else if open && line != "" && line != "…" {
				commands[len(commands)-1].output = append(commands[len(commands)-1].output, line)
			}
		}
	}
	return commands
}

// TestDocs runs the commands that the pages show, in turn, and checks that they
// print what the pages say. A database that a page does not make is the demo's.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the pages' commands are for a POSIX shell")
	}
	origin := &workshop{t, t.TempDir()}
	origin.must("demo")
	demo, err := os.ReadFile(filepath.Join(origin.dir, "demo.db"))
	if err != nil {
		t.Fatal(err)
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	ran := 0
	for _, path := range append(pages, "../../README.md") {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		commands := shownCommands(string(page))
		ran += len(commands)
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			w := &workshop{t, t.TempDir()}
			w.writeReadersFiles()
			for _, c := range commands {
				name := regexp.MustCompile(`\w+\.db`).FindString(c.command)
				if _, err := os.Stat(filepath.Join(w.dir, name)); err != nil && !strings.Contains(c.command, "--paper") {
					w.write(name, string(demo))
				}
				w.runShown(c)
			}
		})
	}
	if ran < 30 {
		t.Errorf("found only %d commands in the pages", ran)
	}
}

// writeReadersFiles makes the files that the pages suppose their reader has.
func (w *workshop) writeReadersFiles() {
	for d := range sample.Documents() {
		for _, folder := range []string{"Documents/notes", "articles", "books", "this-week"} {
			w.write(folder+"/"+d.Key+".txt", d.Text)
		}
	}
	w.write("reviews.csv", "id,text\nr1,A fine telescope.\n")
	w.write("catalogue.csv", "file,year\npets/beagle.txt,1851\n")
}

func (w *workshop) runShown(c shown) {
	if strings.Contains(c.command, "lexchain serve") {
		return // it would not end
	}
	if _, err := exec.LookPath("sqlite3"); err != nil && strings.HasPrefix(c.command, "sqlite3") {
		return
	}
	const producer = `producer() { echo '{"id": "p1", "text": "A comet."}'; }`
	cmd := exec.CommandContext(w.Context(), "sh", "-c", fmt.Sprintf("%s; %s", producer, c.command))
	cmd.Dir, cmd.Env = w.dir, append(os.Environ(), "HOME="+w.dir)
	output, err := cmd.CombinedOutput()
	if err != nil {
		w.Fatalf("%s: %v\n%s", c.command, err, output)
	}
	// A page may wrap a line, or leave some out.
	rest := strings.Fields(string(output))
	for _, line := range c.output {
		words := strings.Fields(line)
		for len(rest) >= len(words) && !slices.Equal(rest[:len(words)], words) {
			rest = rest[1:]
		}
		if len(rest) < len(words) {
			w.Fatalf("%s does not print %q:\n%s", c.command, line, output)
		}
		rest = rest[len(words):]
	}
}

func TestDocsLinkToFilesThatExist(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, path := range append(pages, "../../README.md") {
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range regexp.MustCompile(`\]\(([^)#:]+)[)#]`).FindAllStringSubmatch(string(page), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), link[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}
