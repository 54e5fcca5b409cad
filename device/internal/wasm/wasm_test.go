package wasm_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/wasm"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/lower"
)

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

var execution = wasm.Target.Table().Execution

func open(t *testing.T, setup lower.Setup, options device.Options) *device.Device {
	d, err := device.Open(t.Context(), execution, setup, options)
	skip.IfMissing(t, err)
	t.Cleanup(d.Close)
	return d
}

func lowered(t *testing.T, source string) *lower.Result {
	return must(lower.Lower(must(text.Parse("k.iso", []byte(source)))(t), wasm.Target, lower.Options{}))(t)
}

func compile(t *testing.T, d *device.Device, source string) *device.Kernel {
	code := lowered(t, source)
	return must(d.Compile(t.Context(), code.Code, code.Manifest))(t)
}

func run(t *testing.T, kernel *device.Kernel, groups [3]uint32, count int) []uint32 {
	out, words := make([]byte, 4*count), make([]uint32, count)
	must(kernel.Run(t.Context(), groups, [][]byte{out}))(t)
	must(binary.Decode(out, binary.LittleEndian, words))(t)
	return words
}

const counting = `readwrite out []u32
kernel workgroup_size(4) {
	atomic_add(out[0], 1)
	atomic_xor(out[1], invocation_id.x + 1)
	atomic_max(out[2], invocation_id.x)
}`

func TestEachEngineCountsEveryInvocation(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for _, setup := range execution.Setups() {
		t.Run(setup.Name, func(t *testing.T) {
			const invocations = 1 << 21
			kernel := compile(t, open(t, setup, device.Options{NoCache: true}), counting)
			// The exclusive or of the numbers up to a multiple of 4 is that multiple.
			if got := [3]uint32(run(t, kernel, [3]uint32{invocations / 4, 1, 1}, 3)); got != [3]uint32{invocations, invocations, invocations - 1} {
				t.Errorf("got %v", got)
			}
		})
	}
}

// Go cannot preempt the kernel's machine code, so a collection ends only if the kernel calls out.
func TestLongKernelsLetGoCollectAndCanBeStopped(t *testing.T) {
	d := open(t, execution.Run, device.Options{NoCache: true})
	for body, groups := range map[string][3]uint32{
		"while out[0] == 0 { out[1]++ }":                        {1000, 1, 1},
		"for i in 0..0xFFFFFFFF { for j in 0..i { out[1]++ } }": {1000, 1, 1},
		"out[1]++": {1 << 30, 1 << 30, 1},
	} {
		kernel := compile(t, d, "readwrite out []u32\nkernel workgroup_size(1) {"+body+"}")
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(20*time.Millisecond, func() {
			runtime.GC()
			cancel()
		})
		if _, err := kernel.Run(ctx, groups, [][]byte{make([]byte, 8)}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", body, err)
		}
	}
	if got := run(t, compile(t, d, counting), [3]uint32{2, 1, 1}, 3); got[0] != 8 {
		t.Errorf("afterwards the device gives %v", got)
	}
}

func TestThreeBuffersOfAGibibyteFitAndAFourthDoesNot(t *testing.T) {
	const size = 1 << 30
	d := open(t, execution.Run, device.Options{NoCache: true})
	if d.Info().Limits.MemoryBytes < 3*size {
		t.Skip("the machine has too little memory")
	}
	kernel := compile(t, d, `readwrite a []u32
		readwrite b []u32
		readwrite c []u32
		kernel workgroup_size(1) {
			last := len(c) - 1
			a[last], b[last], c[last-1] = 1, 2, 4
			atomic_add(c[last], a[last] + b[last] + c[last-1] + c[last+1])
		}`)
	buffers := []*device.Buffer{must(d.NewBuffer(size))(t), must(d.NewBuffer(size))(t), must(d.NewBuffer(size))(t)}
	if _, err := d.NewBuffer(size); !errors.As(err, new(*device.LimitError)) {
		t.Errorf("a fourth buffer gave %v", err)
	}
	must(kernel.Dispatch(t.Context(), [3]uint32{1, 1, 1}, buffers))(t)
	last := make([]byte, 4)
	if must(buffers[2].ReadAt(last, size-4))(t); !bytes.Equal(last, []byte{7, 0, 0, 0}) {
		t.Errorf("the last word is %v", last)
	}

	buffers[1].Close()
	if _, err := d.NewBuffer(size + size/2); !errors.As(err, new(*device.LimitError)) || !strings.Contains(err.Error(), "32-bit memory") {
		t.Errorf("a buffer that fits no gap gave %v", err)
	}
	if must(must(d.NewBuffer(size))(t).ReadAt(last, size-4))(t); !bytes.Equal(last, []byte{0, 0, 0, 0}) {
		t.Errorf("a buffer in the place of another ends with %v", last)
	}
}

func TestMachineCodeIsCachedAndDamageCostsARebuild(t *testing.T) {
	home := t.TempDir()
	t.Setenv("ISOBYTE_HOME", home)
	t.Setenv("ISOBYTE_CACHE", "")
	const long = "readwrite out []u32\nkernel workgroup_size(1) {\n"
	source := long + strings.Repeat("out[out[1]]++\n", 200) + "}"
	entry := func() os.FileInfo {
		if got := run(t, compile(t, open(t, execution.Run, device.Options{}), source), [3]uint32{1, 1, 1}, 2); got[0] != 200 {
			t.Fatalf("got %v", got)
		}
		entries := must(filepath.Glob(filepath.Join(home, "build", "*")))(t)
		if len(entries) != 1 {
			t.Fatalf("the cache holds %v", entries)
		}
		return must(os.Stat(entries[0]))(t)
	}
	first := entry()
	if !os.SameFile(first, entry()) {
		t.Error("the code was compiled and stored again")
	}
	if err := os.Truncate(filepath.Join(home, "build", first.Name()), first.Size()/2); err != nil {
		t.Fatal(err)
	}
	if mended := entry(); mended.Size() != first.Size() {
		t.Errorf("the entry has %d bytes, and had %d", mended.Size(), first.Size())
	}
}

func TestCodeThatIsNoKernelIsRefused(t *testing.T) {
	d, good := open(t, execution.Run, device.Options{NoCache: true}), lowered(t, counting)
	cases := [][]byte{[]byte("text"), bytes.ReplaceAll(good.Code, []byte("_scratch"), []byte("_scritch")), bytes.ReplaceAll(good.Code, []byte("stopped"), []byte("stepped"))}
	// The last three bytes are an empty list of tables, without which the module is still valid.
	for size := range len(good.Code) - 3 {
		cases = append(cases, good.Code[:size])
	}
	for _, code := range cases {
		if _, err := d.Compile(t.Context(), code, good.Manifest); !errors.As(err, new(*device.DriverError)) {
			t.Errorf("%q gave %v", code, err)
		}
	}
}

// wazero branches on the flags of an `and` where it should compare its result with 0.
func TestAnAndIsOrderedAgainstZero(t *testing.T) {
	d := open(t, execution.Setups()[0], device.Options{NoCache: true})
	// Invocation 3 alone makes each of these 1; the others make it 0.
	for _, value := range []string{"x & (x >> 1)", "i32(x) & i32(x >> 1)", "u64(x) & u64(x >> 1)", "u32((x > 1) && (x != 2))"} {
		for condition, want := range map[string][4]uint32{
			"0 < v": {0, 0, 0, 1}, "v > 0": {0, 0, 0, 1}, "0 >= v": {1, 1, 1, 0}, "v <= 0": {1, 1, 1, 0},
		} {
			source := "readwrite out []u32\nkernel workgroup_size(1) {\nx := invocation_id.x\nv := " + value +
				"\nif " + condition + " {\nout[x] = 1\n}\n}"
			if got := [4]uint32(run(t, compile(t, d, source), [3]uint32{4, 1, 1}, 4)); got != want {
				t.Errorf("%s, where v is %s: got %v, want %v", condition, value, got, want)
			}
		}
	}
}

func TestALoopRunsToAMaskedBound(t *testing.T) {
	kernel := compile(t, open(t, execution.Setups()[0], device.Options{NoCache: true}), `readwrite out []u32
kernel workgroup_size(1) {
	ran := 0
	for i in 0..(invocation_id.x & 3) {
		ran = 1
		break
	}
	out[invocation_id.x] = ran
}`)
	if got := [5]uint32(run(t, kernel, [3]uint32{5, 1, 1}, 5)); got != [5]uint32{0, 1, 1, 1, 0} {
		t.Errorf("got %v", got)
	}
}
