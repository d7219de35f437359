//go:build !linux

package startup

func useHugePages() {}
