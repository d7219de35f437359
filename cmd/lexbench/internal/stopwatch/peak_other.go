//go:build !unix

package main

import "os"

// peakBytes is 0: the state of a finished process has only its times here.
func peakBytes(*os.ProcessState) int64 { return 0 }
