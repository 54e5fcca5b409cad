//go:build unix

package command

import "golang.org/x/sys/unix"

func mapShared(size int) (*memory, error) {
	file, path, remove, err := createShared()
	if err != nil {
		return nil, err
	}
	var bytes []byte
	if err = file.Truncate(int64(size)); err == nil {
		bytes, err = unix.Mmap(int(file.Fd()), 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	}
	if err != nil {
		remove()
		return nil, err
	}
	return &memory{bytes: bytes, name: path, release: func() {
		_ = unix.Munmap(bytes)
		remove()
	}}, nil
}
