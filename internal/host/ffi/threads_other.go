//go:build !linux

package ffi

// WidenStacks does nothing: only Linux has a default stack size that a process can set.
func WidenStacks(uint64) (granted uint64, restore func()) { return 0, func() {} }

// ShareOneHeap does nothing: only Linux bounds the address space that heaps reserve.
func ShareOneHeap() {}
