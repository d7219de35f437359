package main

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestCells(t *testing.T) {
	ours := figure{Seconds: 6, CPUSeconds: 9, PeakBytes: 400e6, FileBytes: 150e6, Runs: 3}
	theirs := figure{Seconds: 10, CPUSeconds: 12, PeakBytes: 812_345_678, FileBytes: 128e6, Runs: 3}
	for _, test := range []struct {
		row  row
		want string
	}{
		{compare("", "a", ours, "b", theirs, addGoal), "a|b|6 s / 10 s|0.6|9 s / 12 s|0.75|400 MB / 812 MB|150 MB / 128 MB|0.8 in 500 MB / 0.5|within the limit"},
		{compare("", "a", ours, "b", figure{}, clusterGoal), "a|b|6 s||9 s||400 MB|150 MB|0.5 / 0.25|not measured: not installed"},
		{compare("", "a", figure{FileBytes: 160e6}, "b", figure{FileBytes: 20e6}, sizeGoal(20e6)), "a|b||8||||160 MB / 20 MB|7.5 / 5.5|over the limit"},
		{alone("", "a", figure{Seconds: 0.012345}, cookbookGoal), "a||12.3 ms||||||200 ms / 50 ms|aim reached"},
		{row{What: "a", Note: "x|<b>\n\x1b"}, `a|||||||||x\|\<b> ?`},
	} {
		if got := strings.Join(test.row.cells(), "|"); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}

func TestVerdict(t *testing.T) {
	for _, test := range []struct {
		goal  goal
		value float64
		peak  int64
		want  string
	}{
		{addGoal, 0.5, 500e6, "aim reached"},
		{addGoal, 0.8, 0, "within the limit"},
		{addGoal, 0.81, 0, "over the limit"},
		{addGoal, 0.1, 501e6, "over the limit of memory"},
		{agedGoal, 1, 9e9, "within the limit"},
		{goal{}, 99, 0, ""},
	} {
		if got := test.goal.verdict(test.value, test.peak); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestInterleave(t *testing.T) {
	var order []string
	timed := func(name string, seconds ...float64) side {
		return func(round int) (figure, error) {
			order = append(order, name)
			return figure{Seconds: seconds[round], CPUSeconds: 2 * seconds[round], PeakBytes: int64(seconds[round])}, nil
		}
	}
	got, err := interleave(4, timed("a", 2, 90, 1, 4), timed("b", 5, 5, 5, 5))
	want := []figure{{Seconds: 3, CPUSeconds: 6, PeakBytes: 90, Runs: 4}, {Seconds: 5, CPUSeconds: 10, PeakBytes: 5, Runs: 4}}
	if err != nil || !slices.Equal(got, want) || strings.Join(order, "") != "abbaabba" {
		t.Errorf("got %v, %v in the order %v", got, err, order)
	}
	got, err = interleave(3, timed("a", 9, 1, 2), nil)
	if err != nil || got[0].Seconds != 2 || got[1] != (figure{}) {
		t.Errorf("with a missing peer: got %v, %v", got, err)
	}
}

func TestPerCall(t *testing.T) {
	got, err := perCall(figure{Seconds: 99, CPUSeconds: 8}, []byte("50000000000 1\n40000000000 0\n1000000000 1\n2000000000 1\n"))
	if want := (figure{Seconds: 1.5, CPUSeconds: 2}); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := perCall(figure{}, []byte("1000 0\n1000 0\n")); !errors.Is(err, errNoHits) {
		t.Errorf("with no hits: %v", err)
	}
}
