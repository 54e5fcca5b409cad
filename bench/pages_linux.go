package main

import "golang.org/x/sys/unix"

// newBuffer asks for huge pages, as the targets' own buffers do.
func newBuffer(size int) []byte {
	data := make([]byte, size)
	page := unix.Getpagesize()
	_ = unix.Madvise(data[min(-int(address(data))&(page-1), size):], unix.MADV_HUGEPAGE)
	return data
}
