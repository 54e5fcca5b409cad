package webgpu

import (
	"errors"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/device/internal/driver"
	"github.com/isobyte/isobyte/device/internal/icd"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

func openForTest(t *testing.T) *device {
	t.Helper()
	places, _ := icd.Places("")
	var opened driver.Device
	err := driver.ErrNoDevice
	for i := 0; i < len(places) && err != nil; i++ {
		opened, err = Open(places[i])
	}
	if err != nil && !toolchain.Required() {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(opened.Close)
	return opened.(*device)
}

// The library treats a submission that fails alike whatever the cause, so one that uses a mapped
// buffer stands in for one on a lost device.
func TestAbortBecomesAnError(t *testing.T) {
	for range 3 {
		d := openForTest(t)
		buffer, err := d.Allocate(4)
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(buffer.Write(0, []byte("word")), buffer.Read(0, make([]byte, 4))); err != nil {
			t.Fatalf("a device opened after an abort: %v", err)
		}
		wgpu.BufferMapAsync(d.staging, mapModeRead, 0, 4, d.callback(callbacks().mapped))
		wgpu.DevicePoll(d.device, 1, nil)
		for _, err := range []error{buffer.Read(0, make([]byte, 4)), buffer.Write(0, []byte("more"))} {
			if failure, ok := errors.AsType[*driver.Error](err); !ok || !strings.Contains(failure.Log, "gave up on the device") {
				t.Fatalf("got %v", err)
			}
		}
		buffer.Free()
	}
}
