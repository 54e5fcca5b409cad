package command

import "os"

// createShared makes a temporary file. An object of shm_open would hold its memory from a crash
// until the next boot.
func createShared() (file *os.File, path string, remove func(), err error) {
	if file, err = os.CreateTemp("", "isobyte-buffer-"); err != nil {
		return nil, "", nil, err
	}
	return file, file.Name(), func() {
		_ = file.Close()
		_ = os.Remove(file.Name())
	}, nil
}
