package isobyte_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/isobyte/isobyte"
)

// onBoth runs a test on the interpreter and on a lowered target, which must behave alike.
func onBoth(t *testing.T, test func(*testing.T, *isobyte.Device)) {
	for _, target := range []string{isobyte.Reference, "c"} {
		t.Run(target, func(t *testing.T) {
			device, err := isobyte.Open(t.Context(), target)
			if err != nil {
				t.Fatal(err)
			}
			defer device.Close()
			test(t, device)
		})
	}
}

func compile(t *testing.T, device *isobyte.Device, source string) *isobyte.Kernel {
	t.Helper()
	p, err := isobyte.Parse("k.iso", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	kernel, err := device.Compile(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return kernel
}

func expect[E error](t *testing.T, err error, parts ...string) {
	t.Helper()
	if _, ok := errors.AsType[E](err); !ok {
		t.Fatalf("got %v, want a %T", err, *new(E))
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("no %q in: %v", part, err)
		}
	}
}

const addSource = `
readonly a []u32
readwrite out []u32
param n u32
kernel workgroup_size(4) { out[invocation_id.x] = a[invocation_id.x] + n }`

func TestWrongArguments(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		add, words := compile(t, device, addSource), []uint32{1, 2}
		a, out, n := isobyte.Slice("a", []uint32{5}), isobyte.Slice("out", words), isobyte.Param("n", 1)
		own := must(device.NewBuffer(8))
		foreign := must(must(isobyte.Open(t.Context(), isobyte.Reference)).NewBuffer(8))
		for want, args := range map[string][]isobyte.Arg{
			"no buffer `b`|parameter `n` is not given|buffer `a` is given twice": {a, a, out, isobyte.Slice("b", words)},
			"pass []uint32|`-1` is no u32":                                       {isobyte.Slice("a", []uint64{1}), out, isobyte.Param("n", -1)},
			"no multiple|`4294967296` is no u32":                                 {isobyte.Slice("a", []byte{1}), out, isobyte.Param("n", int64(1)<<32)},
			"`a` and `out` share memory":                                         {isobyte.Slice("a", words[1:]), out, n},
			"share memory":                                                       {own.As("a"), own.As("out"), n},
			"`a` is not on the kernel's device|`out` is not on":                  {foreign.As("a"), (*isobyte.Buffer)(nil).As("out"), n},
			"takes no buffer ``":                                                 {a, out, n, {}},
		} {
			expect[*isobyte.InputError](t, add.Run(t.Context(), isobyte.Groups(1), args...), strings.Split(want, "|")...)
		}
		for _, grid := range []isobyte.Grid{isobyte.Groups(-1), isobyte.Groups(1, 1, 1, 1), isobyte.Groups(1<<30 + 1), isobyte.Invocations(1 << 40)} {
			expect[*isobyte.InputError](t, add.Run(t.Context(), grid, a, out, n))
		}
		if err := add.Run(t.Context(), isobyte.Grid{}, a, out, n); err != nil || !slices.Equal(words, []uint32{1, 2}) {
			t.Errorf("refused and empty runs left %v, %v", words, err)
		}
	})
}

func TestErrorTypes(t *testing.T) {
	_, err := isobyte.Open(t.Context(), "nothing")
	expect[*isobyte.InputError](t, err, "reference")
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		const start = `{"spec": "1.0", "buffers": [], "workgroup_size": `
		_, err := device.Compile(t.Context(), must(isobyte.Parse("k.json", []byte(start+`[0, 1, 1], "entry": []}`))))
		expect[isobyte.ErrorList](t, err, "V003")
		_, err = device.Compile(t.Context(), must(isobyte.Parse("k.json", []byte(start+`[1, 1, 1], "entry": ["Yield"]}`))))
		expect[*isobyte.UnsupportedError](t, err, "lowering "+device.Target(), "`Yield`")
		_, err = device.Compile(t.Context(), nil)
		expect[*isobyte.InputError](t, err)
		_, err = device.NewBuffer(1 << 60)
		expect[*isobyte.LimitError](t, err)
	})
}

func TestByteLength(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		kernel := compile(t, device, "readwrite data []u32\nkernel workgroup_size(1) { data[0] = u32(byte_len(data)); data[1] = 0xFFFFFFFF }")
		backing := []byte{0, 0, 0, 0, 0, 9}
		if err := kernel.Run(t.Context(), isobyte.Groups(1), isobyte.Padded("data", backing[:5])); err != nil || !slices.Equal(backing, []byte{5, 0, 0, 0, 255, 9}) {
			t.Errorf("got %v, %v", backing, err)
		}
		buffer := must(device.NewBuffer(8))
		err := kernel.Run(t.Context(), isobyte.Groups(1), buffer.As("data"), isobyte.ByteLength("data", 6))
		if words := must(isobyte.Download[uint32](buffer)); err != nil || words[0] != 6 {
			t.Errorf("got %v, %v", words, err)
		}
	})
}

func TestBuffersAndClosing(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		add, buffer := compile(t, device, addSource), must(isobyte.Upload(device, []byte{1, 2, 3, 4}))
		if n, err := buffer.ReadAt(make([]byte, 4), 2); n != 2 || err != io.EOF {
			t.Errorf("reading past the end gave %d, %v", n, err)
		}
		_, err := buffer.WriteAt(make([]byte, 4), 2)
		expect[*isobyte.InputError](t, err)
		_, err = isobyte.Download[uint64](buffer)
		expect[*isobyte.InputError](t, err)

		run := func(a isobyte.Arg) error {
			return add.Run(t.Context(), isobyte.Groups(1), a, isobyte.Slice("out", []uint32{0}), isobyte.Param("n", 0))
		}
		buffer.Close()
		buffer.Close()
		closedBuffer := run(buffer.As("a"))
		add.Close()
		closedKernel := run(isobyte.Slice("a", []uint32{0}))
		device.Close()
		_, closedDevice := device.NewBuffer(4)
		for _, err := range []error{closedBuffer, closedKernel, closedDevice} {
			if !errors.Is(err, isobyte.ErrClosed) {
				t.Errorf("got %v, want ErrClosed", err)
			}
		}
	})
}

func TestCancellingKeepsSlicesAndTheDevice(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		kernel := compile(t, device, "readwrite out []u32\nparam n u32\nkernel workgroup_size(1) { for i in 0..n { for j in 0..n { out[0] = out[0]*3 + j } } }")
		cause, out := errors.New("too slow"), []uint32{1}
		ctx, cancel := context.WithTimeoutCause(t.Context(), 50*time.Millisecond, cause)
		defer cancel()
		if err := kernel.Run(ctx, isobyte.Groups(1), isobyte.Slice("out", out), isobyte.Param("n", ^uint32(0))); !errors.Is(err, cause) {
			t.Errorf("got %v", err)
		}
		if err := kernel.Run(t.Context(), isobyte.Groups(1), isobyte.Slice("out", out), isobyte.Param("n", 1)); err != nil || out[0] != 3 {
			t.Errorf("got %v, %v", out, err)
		}
	})
}

func liveHeap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestTenThousandRunsFromSixteenGoroutines(t *testing.T) {
	onBoth(t, func(t *testing.T, device *isobyte.Device) {
		add, shared := compile(t, device, addSource), must(isobyte.Upload(device, []uint32{100}))
		heap, goroutines := liveHeap(), runtime.NumGoroutine()
		var group errgroup.Group
		group.SetLimit(16)
		for i := range uint32(10_000) {
			group.Go(func() error {
				out := []uint32{0}
				if err := add.Run(t.Context(), isobyte.Groups(1), shared.As("a"), isobyte.Slice("out", out), isobyte.Param("n", i)); err != nil || out[0] != 100+i {
					return fmt.Errorf("run %d gave %v, %v", i, out, err)
				}
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			t.Fatal(err)
		}
		// Some of the 16 may not have ended yet.
		if grown, more := liveHeap()-heap, runtime.NumGoroutine()-goroutines; grown > 256<<10 || more > 16 {
			t.Errorf("%d bytes and %d goroutines are left", grown, more)
		}
	})
}
