// Package startup tunes the collector for a process that may live for only ten
// milliseconds, of which a first collection would take a tenth.
//
// It has to act before the libraries' own initialisation, which allocates 3.5 MB.
// Go initialises a package once its imports are ready, so this one imports little.
package startup

import (
	"os"
	"runtime"
	"runtime/debug"
)

// GC percentages. The first lets the heap reach 32 MB. After that, collecting
// twice as often as Go would takes a fifth off the memory of an add, and costs
// little, as most of the heap has no pointers. With over two cores an add has a
// second analyzer to make room for, and a core to spare.
const firstCollection, laterCollections, onManyCores = 800, 50, 20

func init() {
	if os.Getenv("GOGC") != "" {
		return
	}
	later := laterCollections
	if runtime.GOMAXPROCS(0) > 2 {
		later = onManyCores
	}
	debug.SetGCPercent(firstCollection)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, later)
}
