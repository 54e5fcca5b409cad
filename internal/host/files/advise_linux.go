package files

import (
	"os"

	"golang.org/x/sys/unix"
)

func willNeed(file *os.File, offset, size int64) {
	_ = unix.Fadvise(int(file.Fd()), offset, size, unix.FADV_WILLNEED)
}
