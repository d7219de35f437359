package main

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
)

func TestServe(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a test cannot send Ctrl-C here")
	}
	w := newStockedWorkshop(t)
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	serve := func(port string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "lexchain", "serve", "x.db", "--port", port)
		cmd.Dir = w.dir
		return cmd
	}
	server := serve("0")
	out, err := server.StdoutPipe()
	check(errors.Join(err, server.Start()))
	line, err := bufio.NewReader(out).ReadString('\n')
	check(err)
	address, err := url.Parse(strings.TrimSpace(line))
	if check(err); address.Hostname() != "127.0.0.1" {
		t.Fatalf("it listens on %s", line)
	}

	// A running server holds no lock, and sees what another command adds.
	w.write("more.jsonl", `{"id": "new", "text": "A quokka."}`)
	w.must("add", "x.db", "more.jsonl")
	response, err := http.Get(address.String() + "api/search?q=quokka")
	check(err)
	body, err := io.ReadAll(response.Body)
	if check(errors.Join(err, response.Body.Close())); !strings.Contains(string(body), `"key":"new"`) {
		t.Errorf("search answered %s", body)
	}

	for port, want := range map[string]struct {
		status  int
		message string
	}{address.Port(): {exitFailure, "choose another with --port"}, "70000": {exitUsage, "from 0 to 65535"}} {
		second := serve(port)
		message, _ := second.CombinedOutput()
		if second.ProcessState.ExitCode() != want.status || !strings.Contains(string(message), want.message) {
			t.Errorf("--port %s: %v: %s", port, second.ProcessState, message)
		}
	}

	check(server.Process.Signal(os.Interrupt))
	check(server.Wait())
}
