package startup

import (
	"runtime"
	"syscall"
)

// hugeHeap is about what a search allocates.
const hugeHeap = 16 << 20

// useHugePages has the start of the heap faulted in 2 MB at a time, where the
// kernel does that on request. Go has no setting for it, so this allocates the
// memory, advises the kernel, and frees it for what follows.
func useHugePages() {
	_ = syscall.Madvise(make([]byte, hugeHeap), syscall.MADV_HUGEPAGE) // only advice
	runtime.GC()
}
