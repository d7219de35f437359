package main

// A goal is the most that a row's ratio may be, or its seconds if it has no
// peer, and the figure to aim for. What is 0 is not set.
type goal struct {
	Limit     float64 `json:"limit,omitempty"`
	Aim       float64 `json:"aim,omitempty"`
	PeakBytes int64   `json:"peak_bytes,omitempty"`
}

const megabyte = 1_000_000

// The goals are set for 20 Newsgroups, 34 MB. On a much smaller corpus the
// fixed costs, such as WordNet's tables, outweigh the rest.
var (
	addGoal         = goal{Limit: 0.8, Aim: 0.5, PeakBytes: 500 * megabyte}
	textGoal        = goal{Limit: 1.5, Aim: 1}
	libraryGoal     = goal{Limit: 0.5, Aim: 0.25}
	hybridGoal      = goal{Limit: 2.5, Aim: 1.5}
	clusterGoal     = goal{Limit: 0.5, Aim: 0.25}
	addOneGoal      = goal{Limit: 0.02, Aim: 0.01}
	folderGoal      = goal{Limit: 0.05, Aim: 0.02}
	newFileGoal     = goal{Limit: 0.3, Aim: 0.15}
	agedGoal        = goal{Limit: 4}
	cookbookGoal    = goal{Limit: 0.2, Aim: 0.05}
	wholeCorpusGoal = goal{Limit: 2, Aim: 1}
)

// goalScale is the --scale that these goals are for.
const goalScale = 10

var (
	scaledAddGoal     = goal{Limit: 12, PeakBytes: 700 * megabyte}
	scaledClusterGoal = goal{Limit: 12, PeakBytes: 1500 * megabyte}
	scaledSearchGoal  = goal{Limit: 4}
)

// sizeGoal is a fixed part and a multiple of the text, as a ratio to the text.
func sizeGoal(textBytes int64) goal {
	text := float64(textBytes)
	return goal{Limit: 60*megabyte/text + 4.5, Aim: 50*megabyte/text + 3}
}

// verdict says how a value and a peak of memory stand to the goal.
func (g goal) verdict(value float64, peakBytes int64) string {
	switch {
	case g.Limit == 0:
		return ""
	case value > g.Limit:
		return "over the limit"
	case g.PeakBytes > 0 && peakBytes > g.PeakBytes:
		return "over the limit of memory"
	case value <= g.Aim:
		return "aim reached"
	}
	return "within the limit"
}
