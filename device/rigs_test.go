package device_test

import (
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/lower"
)

// rig is a setup with the kernel of testdata/README.md in its language.
type rig struct {
	file  string
	setup lower.Setup
}

func words(text string) lower.Command { return strings.Fields(text) }

var (
	glslang = words("glslangValidator --quiet --target-env vulkan1.1 --source-entrypoint main -e probe -o $output $source")

	nativeRig = rig{"kernel.c", lower.Setup{
		Name: "native", Runner: lower.NativeRunner, Build: words("cc -O2 -march=native -shared -fPIC -o $output $source"),
	}}
	validatedRig = rig{"kernel.comp", lower.Setup{Name: "validated", Runner: lower.VulkanRunner, Build: glslang, Validate: true}}
	nvrtcRig     = rig{"kernel.cu", lower.Setup{Name: "nvrtc", Runner: lower.NVRTCRunner}}
	cudaRig      = rig{"kernel.ptx", lower.Setup{Name: "cuda", Runner: lower.CUDARunner}}
	webGPURig    = rig{"kernel.wgsl", lower.Setup{Name: "webgpu", Runner: lower.WebGPURunner}}
	vulkanRig    = rig{"kernel.comp", lower.Setup{Name: "vulkan", Runner: lower.VulkanRunner, Build: glslang}}
	openCLRig    = rig{"kernel.cl", lower.Setup{Name: "opencl", Runner: lower.OpenCLRunner}}
	sanitizedRig = rig{"kernel.c", lower.Setup{
		Name: "sanitized", Runner: lower.CommandRunner, Command: words("$output"),
		Build: words("cc -std=c11 -Wall -Wextra -Werror -fsanitize=address,undefined -pthread -DISOBYTE_ENTRY=probe " +
			"-o $output $source $dir/isobyte_runner.c"),
	}}

	rigs = []rig{
		nativeRig, webGPURig, vulkanRig, validatedRig, openCLRig, cudaRig, nvrtcRig, sanitizedRig,
		{"kernel.comp", lower.Setup{Name: "swiftshader", Runner: lower.VulkanRunner, Build: glslang, Driver: "swiftshader"}},
		{"kernel.wgsl", lower.Setup{Name: "tint", Runner: lower.CommandRunner, Command: words("node $dir/tint.mjs"), Driver: "lavapipe"}},
	}
)

func manifest() *lower.Manifest {
	return &lower.Manifest{
		Format: lower.ManifestFormat, EntryPoint: "probe", WorkgroupSize: [3]uint32{2, 1, 1},
		Resources: []lower.Resource{
			{Kind: lower.BufferResource, Name: "in", Slot: 3, ElementBytes: 4, MaxBytes: 64},
			{Kind: lower.BufferResource, Name: "out", Slot: 899, ElementBytes: 4, Writable: true},
			{Kind: lower.ParameterResource, Slot: 900},
		},
	}
}

// check fails the test on an error.
func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// as fails the test unless err is an E that mentions each phrase.
func as[E error](t testing.TB, err error, phrases ...string) E {
	t.Helper()
	typed, ok := errors.AsType[E](err)
	if !ok {
		t.Fatalf("got %v, want a %T", err, typed)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Errorf("the error lacks %q:\n%v", phrase, err)
		}
	}
	return typed
}

// skipIfUnavailable skips a test that lacks its tools. In CI, only a GPU may be missing.
func skipIfUnavailable(t testing.TB, err error) {
	t.Helper()
	if skip.Excused(err) {
		t.Skip(err)
	}
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func (r rig) code(t testing.TB) []byte { return readFile(t, filepath.Join("testdata", r.file)) }

func (r rig) execution(t testing.TB) lower.Execution {
	files := map[string]string{"tint.mjs": string(readFile(t, "../templates/wgsl/tint.mjs"))}
	return lower.Execution{Extension: filepath.Ext(r.file), Files: files, Run: r.setup}
}

func (r rig) open(t testing.TB, options device.Options) (*device.Device, *device.Kernel) {
	t.Helper()
	d, err := device.Open(t.Context(), r.execution(t), r.setup, options)
	skipIfUnavailable(t, err)
	check(t, err)
	t.Cleanup(d.Close)
	kernel, err := d.Compile(t.Context(), r.code(t), manifest())
	check(t, err)
	return d, kernel
}

func encode(values ...uint32) []byte {
	data := make([]byte, 0, 4*len(values))
	for _, value := range values {
		data = binary.LittleEndian.AppendUint32(data, value)
	}
	return data
}

func newBuffer(t testing.TB, d *device.Device, data []byte) *device.Buffer {
	t.Helper()
	buffer, err := d.NewBuffer(uint64(len(data)))
	check(t, err)
	t.Cleanup(buffer.Close)
	_, err = buffer.WriteAt(data, 0)
	check(t, err)
	return buffer
}

// expect runs the kernel over an output of length words, and compares it with Go's own result.
func expect(t testing.TB, kernel *device.Kernel, groups [3]uint32, in []uint32, length int) {
	t.Helper()
	const before = 0x01010101
	want := slices.Repeat([]uint32{before}, length)
	out := encode(want...)
	var steps uint32
	if len(in) > 0 {
		steps = in[0] * in[0]
	}
	for i := range min(length, 2*int(groups[0]*groups[1]*groups[2])) {
		x := uint32(i + len(in))
		for range steps {
			x = (x*x + 1) ^ (x >> 7)
		}
		want[i] += x
	}
	if _, err := kernel.Run(t.Context(), groups, [][]byte{encode(in...), out}); err != nil {
		t.Errorf("groups %v: %v", groups, err)
		return
	}
	for i := range want {
		if got := binary.LittleEndian.Uint32(out[4*i:]); got != want[i] {
			t.Errorf("groups %v: out[%d] = %#x, want %#x", groups, i, got, want[i])
			return
		}
	}
}
