package isobyte

import (
	"context"
	"errors"
	"testing"

	"github.com/isobyte/isobyte/ir"
)

// tooSmall is a backend that takes no kernel.
type tooSmall struct{ backend }

func (tooSmall) compile(context.Context, *ir.Program, []Lowered) (executable, error) {
	return nil, &LimitError{Name: "invocations per workgroup", Need: 2, Maximum: 1}
}

func TestAKernelThatAutosDeviceCannotTakeRunsElsewhere(t *testing.T) {
	d, err := Open(t.Context(), Auto)
	if err != nil {
		t.Fatal(err)
	}
	d.backend = tooSmall{d.backend}
	p, _ := Parse("k.iso", []byte("readwrite out []u32\nkernel workgroup_size(2) { out[local_id.x] += 5 }"))
	kernel, err := d.Compile(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	out := []uint32{1, 2}
	if err := kernel.Run(t.Context(), Groups(1), Slice("out", out)); err != nil || out[0] != 6 || out[1] != 7 {
		t.Errorf("got %v, %v", out, err)
	}
	buffer, _ := d.NewBuffer(8)
	if err := kernel.Run(t.Context(), Groups(1), buffer.As("out")); !errors.As(err, new(*LimitError)) {
		t.Errorf("a buffer of the small device gave %v", err)
	}
	d.Close()
	if err := kernel.Run(t.Context(), Groups(1), Slice("out", out)); !errors.Is(err, ErrClosed) {
		t.Errorf("the kernel outlived its device: %v", err)
	}
}
