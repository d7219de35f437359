//go:build unix

package main

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

var kills = flag.Int("kills", 15, "how many processes TestKills stops")

// bulkyRecords are enough for an add of three transactions.
func bulkyRecords(seed uint64) string { return madeUpRecords(seed, 300, 50_000) }

// A job is a command that writes. After an interruption, an atomic one has been
// done or not, and any other has left each document as it was or as it will be.
type job struct {
	name   string
	args   []string
	output string
	atomic bool
}

var jobs = []job{
	{"create", []string{"add", "new.db", "docs.jsonl", "--wordnet", "wn"}, "new.db", false},
	{"update", []string{"add", "x.db", "docs.jsonl"}, "x.db", false},
	{"reindex", []string{"reindex", "x.db", "--chunk", "2"}, "x.db", true},
	{"remove", []string{"remove", "x.db", "d1", "d100", "d299"}, "x.db", true},
	{"pack", []string{"pack", "x.db", "new.db"}, "new.db", true},
}

// newBulkyWorkshop has an x.db that the next add will change throughout.
func newBulkyWorkshop(t *testing.T) *workshop {
	w := newWorkshop(t)
	w.write("docs.jsonl", bulkyRecords(1))
	w.must("add", "x.db", "docs.jsonl", "--wordnet", "wn")
	w.write("docs.jsonl", bulkyRecords(2))
	return w
}

// A trial knows the states before and after a job that nothing interrupts.
type trial struct {
	job
	before, after string
	took          time.Duration
}

func newTrial(t *testing.T, base *workshop, j job) trial {
	w, tr := base.sub(t), trial{job: j}
	if w.exists(j.output) {
		tr.before = w.contents(j.output)
	}
	start := time.Now()
	w.must(j.args...)
	tr.took, tr.after = time.Since(start), w.contents(j.output)
	return tr
}

// resume checks what an interruption has left, and that the same command ends the
// job. It reports how far the job had come.
func (tr trial) resume(w *workshop) (reached string) {
	w.Helper()
	state := ""
	if w.exists(tr.output) {
		w.must("check", tr.output)
		state = w.contents(tr.output)
	}
	switch reached = "part"; {
	case state == tr.before:
		reached = "none"
	case state == tr.after:
		reached = "all"
	case tr.atomic:
		w.Errorf("%s was left half done", tr.name)
	case tr.before != "" && w.rows(tr.output, "SELECT count(*) FROM documents") != "300":
		w.Error("documents were lost")
	}
	if reached != "all" || !tr.atomic {
		w.must(tr.args...)
		w.same("after the second run", w.contents(tr.output), tr.after)
		w.must("check", tr.output)
		w.tidy(tr.output)
	}
	return reached
}

func TestKills(t *testing.T) {
	base := newBulkyWorkshop(t)
	for _, j := range jobs {
		t.Run(j.name, func(t *testing.T) {
			tr, random, reached := newTrial(t, base, j), rand.New(rand.NewPCG(1, 2)), map[string]int{}
			for i := range *kills/len(jobs) + 1 {
				signal, delay := syscall.SIGKILL, time.Duration(random.Float64()*float64(tr.took))
				if i == 0 {
					signal, delay = syscall.SIGINT, tr.took/2
				}
				t.Run(fmt.Sprint(i), func(t *testing.T) {
					w := base.sub(t)
					l := w.program("lexchain", j.args...)
					w.ok(l.Start())
					time.Sleep(delay)
					_ = l.Process.Signal(signal) // it may have ended
					if o := l.finish(); signal == syscall.SIGINT {
						if w.tidy(j.output); o.status > 0 && o.status != exitInterrupted {
							t.Errorf("after Ctrl-C: status %d, %s", o.status, o.stderr)
						}
					}
					reached[tr.resume(w)]++
				})
			}
			t.Log("done at the signal:", reached)
		})
	}
}

// A limit on the size of files stands in for a full disk.
func TestFullDisk(t *testing.T) {
	base := newBulkyWorkshop(t)
	for _, j := range jobs {
		tr := newTrial(t, base, j)
		for _, limit := range []int{64 << 10, 20 << 20} {
			t.Run(fmt.Sprint(j.name, limit), func(t *testing.T) {
				w := base.sub(t)
				// bash counts in KiB, and other shells in half that.
				script := "ulimit -f " + strconv.Itoa(limit/1024) + ` && exec lexchain "$@"`
				o := w.program("sh", append([]string{"-c", script, "sh"}, j.args...)...).finish()
				if o.status != 1 || !strings.Contains(o.stderr, "disk is full") {
					t.Errorf("status %d, %s", o.status, o.stderr)
				}
				tr.resume(w)
			})
		}
	}
}

// pausedAdd starts an add that has committed a batch and waits for more input.
func (w *workshop) pausedAdd() (finish func()) {
	add := w.program("lexchain", "add", "x.db", "-", "--prefix", "more/")
	input, err := add.StdinPipe()
	w.ok(err)
	w.ok(add.Start())
	_, err = io.WriteString(input, bulkyRecords(3))
	w.ok(err)
	for w.rows("x.db", "SELECT count(*) FROM documents") == "60" {
		w.ok(add.Process.Signal(syscall.Signal(0)))
	}
	return func() {
		w.ok(input.Close())
		if o := add.finish(); o.status != 0 {
			w.Errorf("add: %s", o.stderr)
		}
	}
}

func TestOthersDuringAdd(t *testing.T) {
	w := newStockedWorkshop(t)
	finish := w.pausedAdd()
	if hits := w.must("search", "x.db", "dog", "-n", "100", "--format", "trec"); !strings.Contains(hits, "more/") {
		t.Errorf("search lacks the committed batch:\n%s", hits)
	}
	w.must("check", "x.db")
	w.must("pack", "x.db", "out.db")
	w.must("check", "out.db")
	w.ok(w.edit("x.db", "PRAGMA busy_timeout = 60000; UPDATE documents SET label = 'mine' WHERE key = 'd1'"))
	if _, err := exec.LookPath("sqlite3"); err == nil {
		o := w.program("sqlite3", "-cmd", ".timeout 60000", "x.db", "SELECT count(DISTINCT doc_id) > 60 FROM words").finish()
		w.same("sqlite3", o.stdout+o.stderr, "1\n")
	}

	waiting := func(key string) *launch {
		l := w.program("lexchain", "remove", "x.db", key)
		l.Stderr = nil
		messages, err := l.StderrPipe()
		w.ok(err)
		w.ok(l.Start())
		if line, _ := bufio.NewReader(messages).ReadString('\n'); !strings.HasPrefix(line, "Waiting for lexchain add (process ") {
			t.Errorf("a second writer said %q", line)
		}
		return l
	}
	patient, impatient := waiting("more/d299"), waiting("d1")
	w.ok(impatient.Process.Signal(os.Interrupt))
	if o := impatient.finish(); o.status != exitInterrupted {
		t.Errorf("Ctrl-C while waiting: status %d", o.status)
	}
	finish()
	w.same("the second writer", patient.finish().stdout, "Removed 1 document.\n")
	w.same("documents", w.rows("x.db", "SELECT count(*), sum(label = 'mine') FROM documents"), "359,1")
	w.tidy("x.db")
}

func TestRacingCreators(t *testing.T) {
	w := newWorkshop(t)
	var adds []*launch
	for i := range 4 {
		name := fmt.Sprint(i, ".jsonl")
		w.write(name, madeUpRecords(uint64(i), 20, 0))
		adds = append(adds, w.program("lexchain", "add", "x.db", name, "--prefix", name, "--wordnet", "wn"))
	}
	for _, add := range adds {
		w.ok(add.Start())
	}
	for _, add := range adds {
		if o := add.finish(); o.status != 0 {
			t.Error(o.stderr)
		}
	}
	w.same("documents", w.rows("x.db", "SELECT count(*) FROM documents"), "80")
	w.must("check", "x.db")
	w.tidy("x.db")
}

func TestCtrlCStopsSQL(t *testing.T) {
	w := newStockedWorkshop(t)
	for _, command := range [][]string{
		{"sql", endlessSQL},
		{"search", "dog", "--where", "id = 1 OR (SELECT count(*) + id FROM (" + endlessSQL + "))"},
	} {
		l := w.program("lexchain", onDatabase("x.db", command)...)
		w.ok(l.Start())
		for w.edit("x.db", "BEGIN EXCLUSIVE; ROLLBACK") == nil { // until it is reading
			time.Sleep(10 * time.Millisecond)
		}
		time.Sleep(100 * time.Millisecond)
		w.ok(l.Process.Signal(os.Interrupt))
		if o := l.finish(); o.status != exitInterrupted {
			t.Errorf("%q: status %d, %s", command, o.status, o.stderr)
		}
	}
}

// A commit waits for readers, and Ctrl-C ends that wait.
func TestCtrlCStopsACommit(t *testing.T) {
	w := newStockedWorkshop(t)
	reader := w.program("lexchain", "sql", "x.db", endlessSQL)
	w.ok(reader.Start())
	for w.edit("x.db", "BEGIN EXCLUSIVE; ROLLBACK") == nil {
		time.Sleep(10 * time.Millisecond)
	}
	time.Sleep(100 * time.Millisecond)
	writer := w.program("lexchain", "remove", "x.db", "d1")
	w.ok(writer.Start())
	for w.edit("x.db", "SELECT 1 FROM documents") == nil { // until it keeps new readers out
		time.Sleep(10 * time.Millisecond)
	}
	for _, l := range []*launch{writer, reader} {
		w.ok(l.Process.Signal(os.Interrupt))
		if o := l.finish(); o.status != exitInterrupted {
			t.Errorf("%q: status %d, %s", l.Args, o.status, o.stderr)
		}
	}
	w.same("documents", w.rows("x.db", "SELECT count(*) FROM documents"), "60")
	w.tidy("x.db")
}

func TestReadOnlyFolder(t *testing.T) {
	w := newStockedWorkshop(t)
	w.writeInputsOfEveryCommand()
	program, err := exec.LookPath("lexchain")
	w.ok(err)
	var user *syscall.Credential
	if os.Getuid() == 0 { // root may write anywhere, so another user runs a copy
		binary, err := os.ReadFile(program)
		w.ok(err)
		program, user = w.path("lexchain"), &syscall.Credential{Uid: 65534, Gid: 65534}
		w.ok(os.WriteFile(program, binary, 0o755))
		w.ok(os.Chmod(filepath.Dir(w.dir), 0o755))
	}
	w.write("shelf/x.db", w.read("x.db"))
	w.write("shelf/private.db", w.read("x.db"))
	for name, mode := range map[string]os.FileMode{"shelf/x.db": 0o444, "shelf/private.db": 0, "shelf": 0o555, ".": 0o777} {
		w.ok(os.Chmod(w.path(name), mode))
	}
	t.Cleanup(func() { w.ok(os.Chmod(w.path("shelf"), 0o755)) })
	run := func(args ...string) outcome {
		l := w.program(program, args...)
		l.SysProcAttr = &syscall.SysProcAttr{Credential: user}
		if err := l.Start(); err != nil {
			t.Skip("cannot run as another user:", err)
		}
		return l.finish()
	}
	writes := false
	for _, command := range everyCommand {
		writes = writes || command[0] == "cluster" // everyCommand has the readers first
		o := run(onDatabase("shelf/x.db", command)...)
		if !writes && o.status != 0 || writes && (o.status != 1 || !strings.Contains(o.stderr, "read-only")) {
			t.Errorf("%q: status %d, %s", command, o.status, o.stderr)
		}
	}
	if o := run("add", "shelf/new.db", "more.jsonl"); !strings.Contains(o.stderr, "read-only") {
		t.Errorf("creating: %s", o.stderr)
	}
	if o := run("info", "shelf/private.db"); !strings.Contains(o.stderr, "permission denied") {
		t.Errorf("a file that may not be read: %s", o.stderr)
	}
}
