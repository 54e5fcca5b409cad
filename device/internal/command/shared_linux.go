package command

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// createShared makes a file that ends with the process. One in /dev/shm would outlast a crash, and
// containers keep that folder small.
func createShared() (file *os.File, path string, remove func(), err error) {
	descriptor, err := unix.MemfdCreate("isobyte", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, "", nil, err
	}
	path = fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), descriptor)
	file = os.NewFile(uintptr(descriptor), path)
	return file, path, func() { _ = file.Close() }, nil
}
