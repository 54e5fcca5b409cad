package isobyte_test

import (
	"context"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/isobyte/isobyte"
)

func TestHostSlice(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		kernel := compile(t, device, "readwrite data []u32\nkernel workgroup_size(4) {\n\tdata[invocation_id.x] += 1\n}\n")
		host, err := isobyte.NewHostSlice[uint32](device, 5)
		if err != nil {
			t.Fatal(err)
		}
		host.Data[2] = 7
		if err := kernel.Run(t.Context(), isobyte.Groups(1), isobyte.Slice("data", host.Data[1:4])); err != nil {
			t.Fatal(err)
		}
		buffer, err := isobyte.Upload(device, host.Data[1:])
		if err == nil {
			_, err = buffer.ReadAt(host.Bytes()[:16], 0)
		}
		host.Close()
		device.Close()
		if want := []uint32{1, 8, 1, 0, 0}; err != nil || !slices.Equal(host.Data, want) {
			t.Errorf("got %v and %v, want %v", host.Data, err, want)
		}
	})
}

func TestHostSlicesThatCannotBe(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		if empty, err := isobyte.NewHostSlice[uint64](device, 0); err != nil || len(empty.Data) != 0 {
			t.Errorf("an empty slice gave %v", err)
		}
		_, negative := isobyte.NewHostSlice[uint64](device, -1)
		_, pointers := isobyte.NewHostSlice[*int](device, 1)
		_, huge := isobyte.NewHostSlice[uint64](device, math.MaxInt/4+2)
		if !errors.As(negative, new(*isobyte.InputError)) || !errors.As(pointers, new(*isobyte.InputError)) || !errors.As(huge, new(*isobyte.LimitError)) {
			t.Errorf("got %v, %v and %v", negative, pointers, huge)
		}
	})
}

func TestLoadFromAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "data")
	if err := os.WriteFile(path, []byte("0123456789"), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		buffer, err := isobyte.Upload(device, []byte("abcdef"))
		if err == nil {
			err = errors.Join(buffer.Load(t.Context(), file, 7, 3), buffer.Load(t.Context(), file, 99, 0))
		}
		if got, _ := isobyte.Download[byte](buffer); err != nil || string(got) != "789def" {
			t.Errorf("got %q and %v", got, err)
		}
		for _, span := range [][2]int64{{0, 7}, {-1, 1}, {0, -1}, {math.MaxInt64, 1}} {
			if err := buffer.Load(t.Context(), file, span[0], span[1]); !errors.As(err, new(*isobyte.InputError)) {
				t.Errorf("%v gave %v", span, err)
			}
		}
		ended, end := context.WithCancel(t.Context())
		end()
		short, cancelled := buffer.Load(t.Context(), file, 7, 4), buffer.Load(ended, file, 0, 4)
		buffer.Close()
		closed := buffer.Load(t.Context(), file, 0, 0)
		if !errors.Is(short, io.ErrUnexpectedEOF) || !errors.Is(cancelled, context.Canceled) || !errors.Is(closed, isobyte.ErrClosed) {
			t.Errorf("got %v, %v and %v", short, cancelled, closed)
		}
	})
}
