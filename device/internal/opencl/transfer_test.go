package opencl

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/transfer"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

// Only a GPU is given stages, so PoCL is made to play one.
func TestStages(t *testing.T) {
	opened, err := Open(pocl, driver.Place{})
	if err != nil && !toolchain.Required() {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	defer opened.Close()
	const size = 33 << 20
	memory, err := opened.Allocate(size)
	if err != nil {
		t.Fatal(err)
	}
	defer memory.Free()
	m := transfer.NewMover(gpu{opened.(*device)})
	defer m.Free()
	want, staged, plain := make([]byte, size), make([]byte, size), make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(want[8:])
	err = errors.Join(m.Copy(driver.ToDevice, memory, 8, want[8:]), m.Copy(driver.ToHost, memory, 0, staged), memory.Read(0, plain))
	if err != nil || !bytes.Equal(staged, want) || !bytes.Equal(plain, want) {
		t.Errorf("got other bytes, and %v", err)
	}
}
