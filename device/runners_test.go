package device_test

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/lower"
)

// TestRunners holds every runner to the same behaviour.
func TestRunners(t *testing.T) {
	for _, r := range rigs {
		t.Run(r.setup.Name, func(t *testing.T) {
			d, kernel := r.open(t, device.Options{})
			t.Logf("%+v", d.Info())
			t.Run("results", func(t *testing.T) { testResults(t, kernel) })
			t.Run("transfers", func(t *testing.T) { testTransfers(t, d) })
			if r.setup.Driver == "" { // A second driver adds no path.
				t.Run("large transfers", func(t *testing.T) { testLargeTransfers(t, d) })
			}
			t.Run("chain", func(t *testing.T) { testChain(t, d, kernel) })
			t.Run("submit", func(t *testing.T) { testSubmit(t, d, kernel, stepsFor(r)) })
			t.Run("rejected code", func(t *testing.T) { testRejectedCode(t, r, d, kernel) })
			t.Run("stray store", func(t *testing.T) { testStrayStore(t, r) })
		})
	}
}

// stepsFor fills more than one batch, where a runner has batches.
func stepsFor(r rig) int {
	if r.setup.Runner == lower.CommandRunner {
		return 30
	}
	return 1400
}

func testResults(t *testing.T, kernel *device.Kernel) {
	expect(t, kernel, [3]uint32{5, 3, 2}, []uint32{3, 0, 7}, 59)
	expect(t, kernel, [3]uint32{2, 1, 1}, nil, 9)              // an empty input
	expect(t, kernel, [3]uint32{2, 1, 1}, []uint32{1, 0}, 0)   // an empty output
	expect(t, kernel, [3]uint32{4, 0, 1}, []uint32{1, 0}, 8)   // no workgroups
	expect(t, kernel, [3]uint32{1, 1, 1}, []uint32{300, 0}, 2) // 90,000 loop passes
	expect(t, kernel, [3]uint32{65537, 1, 1}, nil, 2*65537)    // split on x
	expect(t, kernel, [3]uint32{1, 65537, 2}, nil, 2*2*65537)  // split on y
	expect(t, kernel, [3]uint32{1, 1, 65537}, nil, 2*65537)    // split on z
}

func testTransfers(t *testing.T, d *device.Device) {
	const size = 9<<20 + 3 // more than one staging buffer
	want := make([]byte, size)
	buffer, err := d.NewBuffer(size)
	check(t, err)
	defer buffer.Close()
	random := rand.NewChaCha8([32]byte{})
	for _, span := range [][2]int{{5, 5}, {1001, size - 6}, {0, 1}, {6, 7}, {9, 22}, {size - 2, size}} {
		part := want[span[0]:span[1]]
		_, _ = random.Read(part)
		_, err := buffer.WriteAt(part, int64(span[0]))
		check(t, err)
	}
	for _, start := range []int{0, 3, size - 1} {
		got := make([]byte, size)
		n, err := buffer.ReadAt(got, int64(start))
		if (err == io.EOF) != (start > 0) || !bytes.Equal(got[:n], want[start:]) {
			t.Errorf("reading from %d gave %d bytes, error %v, and not what was written", start, n, err)
		}
	}
}

func testChain(t *testing.T, d *device.Device, kernel *device.Kernel) {
	// Memory that a freed buffer left dirty must come back zeroed.
	newBuffer(t, d, encode(9, 9, 9, 9)).Close()
	out, err := d.NewBuffer(16)
	check(t, err)
	defer out.Close()
	buffers := []*device.Buffer{newBuffer(t, d, nil), out}
	for range 3 {
		start := time.Now()
		elapsed, err := kernel.Dispatch(t.Context(), [3]uint32{2, 1, 1}, buffers)
		check(t, err)
		if wall := time.Since(start); elapsed <= 0 || elapsed > wall {
			t.Errorf("the kernel's time is %v, and the whole call's %v", elapsed, wall)
		}
	}
	got := make([]byte, 16)
	_, err = out.ReadAt(got, 0)
	check(t, err)
	if want := encode(0, 3, 6, 9); !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func testRejectedCode(t *testing.T, r rig, d *device.Device, kernel *device.Kernel) {
	code := bytes.Replace(r.code(t), []byte("slack"), []byte("other"), 1)
	_, err := d.Compile(t.Context(), code, manifest())
	_ = as[*device.DriverError](t, err, "slack")
	if r.setup.Name != sanitizedRig.setup.Name { // Its entry point is fixed when it is linked.
		misnamed := manifest()
		misnamed.EntryPoint = "absent"
		_, err = d.Compile(t.Context(), r.code(t), misnamed)
		_ = as[*device.DriverError](t, err, "absent")
	}
	expect(t, kernel, [3]uint32{1, 1, 1}, nil, 2)
}

func testStrayStore(t *testing.T, r rig) {
	if r.setup.Runner == lower.CommandRunner {
		return // See TestSanitizerReport.
	}
	d, kernel := r.open(t, device.Options{Guard: true})
	testSubmit(t, d, kernel, 30)
	expect(t, kernel, [3]uint32{4, 1, 1}, []uint32{1, 0}, 5)
	out := make([]byte, 20)
	_, err := kernel.Run(t.Context(), [3]uint32{4, 1, 1}, [][]byte{encode(0, 1), out})
	if guard := as[*device.GuardError](t, err); guard.Buffer != "out" || guard.Offset != 20 {
		t.Errorf("got %v, want byte 20 of out", err)
	}
	if !bytes.Equal(out, make([]byte, 20)) {
		t.Error("a failed run changed its output")
	}
}

func TestSanitizerReport(t *testing.T) {
	_, kernel := sanitizedRig.open(t, device.Options{})
	_, err := kernel.Run(t.Context(), [3]uint32{4, 1, 1}, [][]byte{encode(0, 1), make([]byte, 20)})
	_ = as[*device.DriverError](t, err, "heap-buffer-overflow")
	expect(t, kernel, [3]uint32{4, 1, 1}, nil, 5)
}

func TestValidationMessageIsAnError(t *testing.T) {
	d, _ := validatedRig.open(t, device.Options{})
	unbound := manifest()
	unbound.Resources[1].Slot = 7
	_, err := d.Compile(t.Context(), validatedRig.code(t), unbound)
	_ = as[*device.DriverError](t, err, "VUID-VkComputePipelineCreateInfo-layout")
}

func TestBufferAbove4GiB(t *testing.T) {
	for _, r := range []rig{nativeRig, cudaRig} {
		t.Run(r.setup.Name, func(t *testing.T) {
			const size = 1<<32 + 8
			d, kernel := r.open(t, device.Options{})
			if d.Info().Limits.BufferBytes < size {
				t.Skip("the device has too little memory")
			}
			out, err := d.NewBuffer(size)
			check(t, err)
			_, err = out.WriteAt(encode(7), size-4)
			check(t, err)
			// The CPU's pages cost nothing until they are touched, so only the GPU visits all.
			groups, last := uint32(2), uint32(7)
			if d.Info().GPU {
				groups, last = size/8, 7+size/4-1
			}
			_, err = kernel.Dispatch(t.Context(), [3]uint32{groups, 1, 1}, []*device.Buffer{newBuffer(t, d, nil), out})
			check(t, err)
			for offset, want := range map[int64]uint32{4: 1, 12: 3, size - 4: last} {
				got := make([]byte, 4)
				if _, err := out.ReadAt(got, offset); err != nil || !bytes.Equal(got, encode(want)) {
					t.Errorf("at %d: got %v, %v; want %d", offset, got, err, want)
				}
			}
		})
	}
}

func TestFaultOnTheGPU(t *testing.T) {
	// After a fault, CUDA fails every call in the process.
	if !inOwnProcess(t) {
		return
	}
	d, _ := cudaRig.open(t, device.Options{})
	code := bytes.Replace(cudaRig.code(t), []byte("ld.param.u64 %at, [out];"), []byte("mov.u64 %at, 64;"), 1)
	faulty, err := d.Compile(t.Context(), code, manifest())
	check(t, err)
	_, err = faulty.Run(t.Context(), [3]uint32{1, 1, 1}, [][]byte{nil, make([]byte, 8)})
	_ = as[*device.DriverError](t, err, "CUDA_ERROR_ILLEGAL_ADDRESS")
}

func TestThreadSanitizerSeesWorkgroupsRace(t *testing.T) {
	r := sanitizedRig
	r.setup.Build = words("cc -fsanitize=thread -pthread -DISOBYTE_ENTRY=probe -o $output $source $dir/isobyte_runner.c")
	d, kernel := r.open(t, device.Options{})
	expect(t, kernel, [3]uint32{9, 1, 1}, []uint32{2, 0}, 18)
	racy, err := d.Compile(t.Context(), bytes.Replace(r.code(t), []byte("out[i]"), []byte("out[0]"), 1), manifest())
	check(t, err)
	_, err = racy.Run(t.Context(), [3]uint32{64, 1, 1}, [][]byte{encode(30, 0), make([]byte, 512)})
	_ = as[*device.DriverError](t, err, "data race")
}
