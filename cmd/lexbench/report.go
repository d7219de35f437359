package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// A report is the result of a run.
type report struct {
	Corpus    string `json:"corpus"`
	Documents int    `json:"documents"`
	TextBytes int64  `json:"text_bytes"`
	Seed      uint64 `json:"seed"`
	System    string `json:"system"`
	Cores     int    `json:"cores"`
	Rows      []row  `json:"rows"`
}

// A row is one figure of lexchain's, most often beside a peer's.
type row struct {
	Name     string  `json:"name"`
	What     string  `json:"what"`
	Ours     figure  `json:"lexchain,omitzero"`
	Peer     string  `json:"peer_name,omitempty"`
	Theirs   figure  `json:"peer,omitzero"`
	Ratio    float64 `json:"ratio,omitempty"`
	CPURatio float64 `json:"cpu_ratio,omitempty"`
	Goal     goal    `json:"goal,omitzero"`
	// Note is how the figure stands to the goal, or why there is none.
	Note string `json:"note,omitempty"`
}

const notInstalled = "not measured: not installed"

// compare makes a row of two times, or else of two file sizes. A zero figure
// stands for a peer that is not installed.
func compare(name, what string, ours figure, peer string, theirs figure, g goal) row {
	r := row{Name: name, What: what, Ours: ours, Peer: peer, Theirs: theirs, Goal: g}
	switch {
	case theirs.Seconds > 0:
		r.Ratio = ours.Seconds / theirs.Seconds
	case theirs.FileBytes > 0:
		r.Ratio = float64(ours.FileBytes) / float64(theirs.FileBytes)
	case theirs.Runs > 0:
		r.Note = "not measured: too quick for this system's clock"
		return r
	default:
		r.Note = notInstalled
		return r
	}
	if theirs.CPUSeconds > 0 {
		r.CPURatio = ours.CPUSeconds / theirs.CPUSeconds
	}
	r.Note = g.verdict(r.Ratio, ours.PeakBytes)
	return r
}

// alone makes a row that has no peer, and so a goal in seconds.
func alone(name, what string, ours figure, g goal) row {
	return row{Name: name, What: what, Ours: ours, Goal: g, Note: g.verdict(ours.Seconds, ours.PeakBytes)}
}

func (r report) writeJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

func (r report) writeMarkdown(w io.Writer) error {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %d documents, %s of text. %s, %d cores, seed %d. Times are medians. A pair is lexchain / peer.\n\n",
		escape(r.Corpus), r.Documents, formatBytes(r.TextBytes), r.System, r.Cores, r.Seed)
	out.WriteString("| What | Peer | Time | Ratio | CPU time | CPU ratio | Peak memory | File size | Limit / aim | Result |\n")
	out.WriteString("|---|---|--:|--:|--:|--:|--:|--:|--:|---|\n")
	for _, row := range r.Rows {
		fmt.Fprintf(&out, "| %s |\n", strings.Join(row.cells(), " | "))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (r row) cells() []string {
	formatGoal := formatNumber
	if r.Peer == "" {
		formatGoal = formatSeconds
	}
	limit := formatGoal(r.Goal.Limit)
	if r.Goal.PeakBytes > 0 {
		limit += " in " + formatBytes(r.Goal.PeakBytes)
	}
	return []string{
		r.What,
		r.Peer,
		pair(formatSeconds(r.Ours.Seconds), formatSeconds(r.Theirs.Seconds)),
		formatNumber(r.Ratio),
		pair(formatSeconds(r.Ours.CPUSeconds), formatSeconds(r.Theirs.CPUSeconds)),
		formatNumber(r.CPURatio),
		pair(formatBytes(r.Ours.PeakBytes), formatBytes(r.Theirs.PeakBytes)),
		pair(formatBytes(r.Ours.FileBytes), formatBytes(r.Theirs.FileBytes)),
		pair(limit, formatGoal(r.Goal.Aim)),
		escape(r.Note),
	}
}

// pair leaves out a second figure that has no first to stand beside.
func pair(first, second string) string {
	if first == "" || second == "" {
		return first
	}
	return first + " / " + second
}

// escape keeps a file's name or a program's message as text, on one line.
func escape(text string) string {
	var out strings.Builder
	for _, r := range strings.Join(strings.Fields(text), " ") {
		if strings.ContainsRune("\\|`*_<[&", r) {
			out.WriteByte('\\')
		} else if !strconv.IsPrint(r) {
			r = '?'
		}
		out.WriteRune(r)
	}
	return out.String()
}

// formatNumber gives three significant digits, with no exponent, and "" for 0.
func formatNumber(x float64) string {
	if x <= 0 {
		return ""
	}
	decimals := max(2-int(math.Floor(math.Log10(x))), 0)
	unit := math.Pow10(decimals)
	return strconv.FormatFloat(math.Round(x*unit)/unit, 'f', -1, 64)
}

func formatSeconds(seconds float64) string {
	switch {
	case seconds == 0:
		return ""
	case seconds < 1:
		return formatNumber(seconds*1000) + " ms"
	}
	return formatNumber(seconds) + " s"
}

func formatBytes(n int64) string {
	if n == 0 {
		return ""
	}
	return formatNumber(float64(n)/megabyte) + " MB"
}
