package device_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/isobyte/isobyte/device"
)

func contents(t testing.TB, buffer *device.Buffer) []byte {
	t.Helper()
	data := make([]byte, buffer.Size())
	_, err := buffer.ReadAt(data, 0)
	check(t, err)
	return data
}

func dispatchOf(kernel *device.Kernel, groups uint32, in, out *device.Buffer) device.Step {
	return device.Step{Kernel: kernel, Groups: [3]uint32{groups, 1, 1}, Arguments: []device.Argument{{Buffer: in}, {Buffer: out}}}
}

// testSubmit runs more steps than one batch holds, with other grids, buffers and values, and clears between them.
func testSubmit(t *testing.T, d *device.Device, kernel *device.Kernel, count int) {
	const length = 2 * 65537 // Most runners must split a dispatch over all of it.
	wants := [][]uint32{make([]uint32, 6), make([]uint32, 9), make([]uint32, length)}
	var outs []*device.Buffer
	for _, want := range wants {
		outs = append(outs, newBuffer(t, d, encode(want...)))
	}
	empty, odd := newBuffer(t, d, nil), newBuffer(t, d, []byte("seven b"))
	steps := []device.Step{{Clear: empty}, {Clear: odd}}
	for i := range count {
		which, groups := i%2, uint32(i%6)
		if i%(count/3) == 1 {
			which, groups = 2, length/2
		}
		step, inLength := dispatchOf(kernel, groups, empty, outs[which]), 0
		if i%13 == 0 && i < 30 || i >= 1300 {
			inLength = 2 + i%5
			step.Arguments[0] = device.Argument{Value: make([]byte, 4*inLength)}
		}
		steps = append(steps, step)
		for at := range min(len(wants[which]), 2*int(groups)) {
			wants[which][at] += uint32(at + inLength)
		}
		if i == 1 || i == count/5 {
			steps = append(steps, device.Step{Clear: outs[which]})
			clear(wants[which])
		}
	}
	steps = append(steps, device.Step{Clear: odd})
	start := time.Now()
	elapsed, err := d.Submit(t.Context(), steps)
	check(t, err)
	if wall := time.Since(start); elapsed <= 0 || elapsed > wall {
		t.Errorf("the steps' time is %v, and the whole call's %v", elapsed, wall)
	}
	for i, want := range wants {
		if !bytes.Equal(contents(t, outs[i]), encode(want...)) {
			t.Errorf("output %d is wrong", i)
		}
	}
	if got := contents(t, odd); !bytes.Equal(got, make([]byte, 7)) {
		t.Errorf("a cleared buffer holds %q", got)
	}
}

func TestRefusedStepRunsNone(t *testing.T) {
	d, kernel := nativeRig.open(t, device.Options{})
	other, otherKernel := nativeRig.open(t, device.Options{})
	in, out, closed := newBuffer(t, d, nil), newBuffer(t, d, encode(5, 5)), newBuffer(t, d, nil)
	closed.Close()
	after := func(step device.Step) error {
		_, err := d.Submit(t.Context(), append(slices.Repeat([]device.Step{{Clear: out}}, 2000), step))
		return err
	}
	for want, step := range map[string]device.Step{
		"either a kernel":   {},
		"or a buffer":       {Kernel: kernel, Clear: out},
		"to clear is not":   {Clear: newBuffer(t, other, nil)},
		"kernel is not":     dispatchOf(otherKernel, 1, in, out),
		"share memory":      dispatchOf(kernel, 1, out, out),
		`"out" is not on`:   dispatchOf(kernel, 1, in, nil),
		"`in` has 68 bytes": {Kernel: kernel, Arguments: []device.Argument{{Value: make([]byte, 68)}, {Buffer: out}}},
	} {
		_ = as[*device.InputError](t, after(step), "step 2001 of 2001", want, "Fix:")
	}
	for _, step := range []device.Step{{Clear: closed}, dispatchOf(kernel, 1, closed, out)} {
		if err := after(step); !errors.Is(err, device.ErrClosed) {
			t.Errorf("got %v, want ErrClosed", err)
		}
	}
	if !bytes.Equal(contents(t, out), encode(5, 5)) {
		t.Error("a step before the refused one ran")
	}
}

func TestCancelEndsABatch(t *testing.T) {
	d, kernel := nativeRig.open(t, device.Options{})
	out, kept := newBuffer(t, d, make([]byte, 32)), newBuffer(t, d, encode(5))
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := d.Submit(ctx, []device.Step{dispatchOf(kernel, 4, newBuffer(t, d, encode(math.MaxUint32, 0)), out), {Clear: kept}})
	if !errors.Is(err, context.DeadlineExceeded) || !bytes.Equal(contents(t, kept), encode(5)) {
		t.Errorf("got %v, and the later step left %v", err, contents(t, kept))
	}
}

func TestManyStepsTakeBoundedMemory(t *testing.T) {
	const count = 200_000
	d, kernel := nativeRig.open(t, device.Options{})
	out := newBuffer(t, d, encode(0, 0))
	steps := slices.Repeat([]device.Step{dispatchOf(kernel, 1, newBuffer(t, d, nil), out)}, count)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := d.Submit(t.Context(), steps)
	check(t, err)
	runtime.ReadMemStats(&after)
	// One command alone has 500 bytes.
	if each := (after.TotalAlloc - before.TotalAlloc) / count; each > 100 || !bytes.Equal(contents(t, out), encode(0, count)) {
		t.Errorf("each step took %d bytes, and they gave %v", each, contents(t, out))
	}
}

func BenchmarkSubmit(b *testing.B) {
	const count = 1000
	for _, r := range rigs {
		b.Run(r.setup.Name, func(b *testing.B) {
			d, kernel := r.open(b, device.Options{})
			steps := slices.Repeat([]device.Step{dispatchOf(kernel, 64, newBuffer(b, d, nil), newBuffer(b, d, make([]byte, 512)))}, count)
			var total time.Duration
			for b.Loop() {
				elapsed, err := d.Submit(context.Background(), steps)
				check(b, err)
				total += elapsed
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/step")
			b.ReportMetric(float64(total)/float64(b.N*count), "device-ns/step")
		})
	}
}
