package isobyte_test

import (
	"context"
	"testing"
	"time"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/internal/testkit/skip"
)

// The outside runner of go maps the host's memory, and is killed to stop it.
func TestSharedBuffersOutliveTheirRunner(t *testing.T) {
	device, err := isobyte.Open(t.Context(), "go")
	noError(t, err)
	defer device.Close()
	older, err := isobyte.Upload(device, []uint32{5})
	noError(t, err)
	program, err := isobyte.Parse("k.iso", []byte("readonly a []u32\nreadwrite out []u32\nkernel workgroup_size(1) {\nwhile a[0] == 0 { out[1]++ }\nout[0] += a[0]\n}"))
	noError(t, err)
	kernel, err := device.Compile(t.Context(), program)
	skip.IfMissing(t, err)
	noError(t, err)

	// Each new buffer may get the name of the one before, which the runner must have forgotten.
	addToFresh := func() {
		t.Helper()
		out, err := device.NewBuffer(4)
		noError(t, err)
		defer out.Close()
		for range 2 {
			noError(t, kernel.Run(t.Context(), isobyte.Groups(1), older.As("a"), out.As("out")))
		}
		got, err := isobyte.Download[uint32](out)
		noError(t, err)
		wantWords(t, got, 10)
	}
	addToFresh()
	addToFresh()
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if err := kernel.Run(ctx, isobyte.Groups(1), isobyte.Slice("a", []uint32{0}), isobyte.Slice("out", []uint32{0, 0})); err != context.DeadlineExceeded {
		t.Errorf("an endless kernel gave %v", err)
	}
	addToFresh()
}
