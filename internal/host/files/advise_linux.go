package files

import (
	"os"

	"golang.org/x/sys/unix"
)

func willNeed(file *os.File, offset, size int64) {
	if raw, err := file.SyscallConn(); err == nil {
		_ = raw.Control(func(descriptor uintptr) { _ = unix.Fadvise(int(descriptor), offset, size, unix.FADV_WILLNEED) })
	}
}
