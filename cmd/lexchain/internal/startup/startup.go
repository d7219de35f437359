// Package startup readies the heap for a process that may live for only ten
// milliseconds, of which page faults and a first collection would take half.
//
// It has to act before the libraries' own initialisation, which allocates 3.5 MB.
// Go initialises a package once its imports are ready, so this one imports little.
package startup

import (
	"runtime"
	"runtime/debug"
)

// firstCollection is the GC percentage that lets the heap reach 32 MB.
const firstCollection = 800

func init() {
	usual := debug.SetGCPercent(firstCollection)
	useHugePages()
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
