package device_test

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/lower"
)

func TestRefusedDispatches(t *testing.T) {
	d, kernel := nativeRig.open(t, device.Options{})
	other, _ := nativeRig.open(t, device.Options{})
	sized := func(size int) *device.Buffer { return newBuffer(t, d, make([]byte, size)) }
	one, shared := [3]uint32{1, 1, 1}, sized(8)
	for name, c := range map[string]struct {
		groups  [3]uint32
		buffers []*device.Buffer
		want    []string
	}{
		"count":        {one, []*device.Buffer{shared}, []string{"takes 2 buffers, not 1"}},
		"nil":          {one, []*device.Buffer{shared, nil}, []string{`"out" is not on`}},
		"other device": {one, []*device.Buffer{shared, newBuffer(t, other, nil)}, []string{`"out" is not on`}},
		"alias":        {one, []*device.Buffer{shared, shared}, []string{"`in` and `out` share memory"}},
		"odd sizes":    {one, []*device.Buffer{sized(9), sized(2)}, []string{"`in` has 9 bytes", "`out` has 2 bytes", "pad it to 12"}},
		"odd and idle": {[3]uint32{0, 1, 1}, []*device.Buffer{sized(9), shared}, []string{"`in` has 9 bytes"}},
		"max bytes":    {one, []*device.Buffer{sized(68), shared}, []string{"68 bytes", "allows 64"}},
		"ids":          {[3]uint32{1<<31 + 1, 1, 1}, []*device.Buffer{sized(0), shared}, []string{"axis x", "at most 2147483648"}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := kernel.Dispatch(t.Context(), c.groups, c.buffers)
			_ = as[*device.InputError](t, err, append(c.want, "Fix:")...)
		})
	}
	_, err := kernel.Dispatch(t.Context(), [3]uint32{1 << 31, math.MaxUint32, math.MaxUint32}, []*device.Buffer{sized(0), shared})
	_ = as[*device.LimitError](t, err, "workgroups per dispatch")

	memory := make([]byte, 16)
	_, err = kernel.Run(t.Context(), one, [][]byte{memory[:12], memory[8:]})
	_ = as[*device.InputError](t, err, "share memory")
	_, err = kernel.Run(t.Context(), one, [][]byte{memory[:8], memory[8:]})
	check(t, err)
}

func TestRefusedManifests(t *testing.T) {
	d, _ := nativeRig.open(t, device.Options{})
	for name, damage := range map[string]func(*lower.Manifest){
		"format":        func(m *lower.Manifest) { m.Format = 0 },
		"entry point":   func(m *lower.Manifest) { m.EntryPoint = "" },
		"size":          func(m *lower.Manifest) { m.WorkgroupSize[2] = 0 },
		"no resources":  func(m *lower.Manifest) { m.Resources = nil },
		"no parameters": func(m *lower.Manifest) { m.Resources = m.Resources[:2] },
		"element size":  func(m *lower.Manifest) { m.Resources[0].ElementBytes = 0 },
		"slot":          func(m *lower.Manifest) { m.Resources[0].Slot = 900 },
	} {
		t.Run(name, func(t *testing.T) {
			m := manifest()
			damage(m)
			_, err := d.Compile(t.Context(), nativeRig.code(t), m)
			_ = as[*device.InputError](t, err, "manifest")
		})
	}
}

func TestLimitsAreNamed(t *testing.T) {
	d, _ := vulkanRig.open(t, device.Options{})
	limits, m := d.Info().Limits, manifest()
	m.WorkgroupSize = [3]uint32{limits.WorkgroupSize[0] + 1, 2, 1}
	m.WorkgroupBytes = limits.WorkgroupBytes + 1
	_, err := d.Compile(t.Context(), vulkanRig.code(t), m)
	got := as[*device.LimitError](t, err, "workgroup size on x", "bytes of workgroup memory")
	want := device.LimitError{Name: "invocations per workgroup", Need: 2 * uint64(m.WorkgroupSize[0]), Maximum: uint64(limits.Invocations)}
	if *got != want {
		t.Errorf("got %+v, want %+v", *got, want)
	}
	for _, size := range []uint64{limits.BufferBytes + 1, math.MaxUint64} {
		_, err = d.NewBuffer(size)
		_ = as[*device.LimitError](t, err, "bytes per buffer")
	}
}

func TestBuffersShareTheMemoryLimit(t *testing.T) {
	d, _ := nativeRig.open(t, device.Options{})
	size := d.Info().Limits.MemoryBytes/2 + 1
	first, err := d.NewBuffer(size)
	check(t, err)
	_, err = d.NewBuffer(size)
	_ = as[*device.LimitError](t, err, "bytes of memory")
	first.Close()
	_, err = d.NewBuffer(size)
	check(t, err)
}

func TestTransfersStayInside(t *testing.T) {
	d, _ := nativeRig.open(t, device.Options{})
	buffer := newBuffer(t, d, make([]byte, 8))
	for _, offset := range []int64{-1, 5, math.MaxInt64} {
		_, err := buffer.WriteAt(make([]byte, 4), offset)
		_ = as[*device.InputError](t, err)
		if n, err := buffer.ReadAt(make([]byte, 4), offset); err == nil || n > 3 {
			t.Errorf("reading 4 bytes at %d of 8 gave %d and %v", offset, n, err)
		}
	}
}

func TestUseAfterClose(t *testing.T) {
	d, kernel := nativeRig.open(t, device.Options{})
	wantClosed := func(_ any, err error) {
		t.Helper()
		if !errors.Is(err, device.ErrClosed) {
			t.Errorf("got %v, want ErrClosed", err)
		}
	}
	in, out := newBuffer(t, d, nil), newBuffer(t, d, encode(0))
	out.Close()
	wantClosed(out.ReadAt(make([]byte, 4), 0))
	wantClosed(kernel.Dispatch(t.Context(), [3]uint32{1, 1, 1}, []*device.Buffer{in, out}))
	kernel.Close()
	wantClosed(kernel.Run(t.Context(), [3]uint32{1, 1, 1}, [][]byte{nil, nil}))
	d.Close()
	wantClosed(d.NewBuffer(4))
	wantClosed(d.Compile(context.Background(), nativeRig.code(t), manifest()))
}
