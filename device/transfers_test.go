package device_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/isobyte/isobyte/device"
)

// noise is enough to go round the ring of stages of a small machine.
var noise = sync.OnceValue(func() []byte {
	data := make([]byte, 25<<20+7)
	_, _ = rand.NewChaCha8([32]byte{1}).Read(data)
	return data
})

func fileOf(t testing.TB, data []byte) *os.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "data")
	check(t, os.WriteFile(path, data, 0o600))
	file, err := os.Open(path)
	check(t, err)
	t.Cleanup(func() { _ = file.Close() })
	return file
}

// testLargeTransfers sends bytes in by each way and out by another, so that two faults cannot cancel.
func testLargeTransfers(t *testing.T, d *device.Device) {
	data, size := noise(), len(noise())
	buffer, err := d.NewBuffer(uint64(size))
	check(t, err)
	defer buffer.Close()
	host, err := d.NewHostMemory(uint64(size))
	check(t, err)
	defer host.Close()
	t.Logf("pinned: %t", host.Pinned())
	want, got := make([]byte, size), make([]byte, size)
	compare := func(way string, into []byte, from int) {
		t.Helper()
		if _, err := buffer.ReadAt(into[from:], int64(from)); err != nil || !bytes.Equal(into[from:], want[from:]) {
			t.Errorf("%s: got other bytes, and %v", way, err)
		}
	}
	_, err = buffer.WriteAt(data[:size-6], 1)
	check(t, err)
	copy(want[1:], data[:size-6])
	compare("from a slice to host memory", host.Bytes, 3)

	check(t, buffer.Load(t.Context(), fileOf(t, data), 9, int64(size-12)))
	copy(want, data[9:size-3])
	compare("from a file to a slice", got, 0)

	_, err = buffer.WriteAt(host.Bytes[70_001:], 2)
	check(t, err)
	copy(want[2:], host.Bytes[70_001:])
	compare("from host memory to a slice", got, 1)

	host.Close()
	compare("to host memory that was closed", host.Bytes, 0)
}

func TestPinning(t *testing.T) {
	for _, r := range []rig{validatedRig, cudaRig} {
		t.Run(r.setup.Name, func(t *testing.T) {
			d, _ := r.open(t, device.Options{})
			host, err := d.NewHostMemory(5)
			check(t, err)
			_, err = newBuffer(t, d, []byte("bytes")).ReadAt(host.Bytes, 0)
			check(t, err)
			d.Close()
			if !host.Pinned() || string(host.Bytes) != "bytes" || cap(host.Bytes) != 5 {
				t.Errorf("pinned is %t, and it holds %q with room for %d", host.Pinned(), host.Bytes, cap(host.Bytes))
			}
		})
	}
}

func TestLoadThatFails(t *testing.T) {
	file, size := fileOf(t, noise()), int64(len(noise()))
	for _, r := range []rig{nativeRig, validatedRig, webGPURig} {
		t.Run(r.setup.Name, func(t *testing.T) {
			d, _ := r.open(t, device.Options{})
			buffer, err := d.NewBuffer(uint64(size))
			check(t, err)
			if err := buffer.Load(t.Context(), file, 5<<20, size); !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Errorf("a short file gave %v", err)
			}
			check(t, buffer.Load(t.Context(), file, 0, size))
			if !bytes.Equal(contents(t, buffer), noise()) {
				t.Error("the next load gave other bytes")
			}
		})
	}
}

func BenchmarkSmallRoundTrip(b *testing.B) {
	for _, r := range rigs {
		b.Run(r.setup.Name, func(b *testing.B) {
			d, _ := r.open(b, device.Options{})
			small := device.Transfer{Buffer: newBuffer(b, d, make([]byte, 4096)), Data: make([]byte, 4096)}
			for b.Loop() {
				check(b, errors.Join(d.Upload(context.Background(), small), d.Download(context.Background(), small)))
			}
		})
	}
}
