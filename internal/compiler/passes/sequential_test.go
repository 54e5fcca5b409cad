package passes_test

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/reference"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// targetWith gives a target that asks for a pass and runs in this process, where faults are caught.
func targetWith(pass string) lower.Target {
	all := targets.All()
	return all[slices.IndexFunc(all, func(target lower.Target) bool {
		return target.Table().Execution.Run.Runner == lower.NativeRunner && slices.Contains(target.Table().Passes, pass)
	})]
}

func nativeTarget(t *testing.T, pass string) (lower.Target, *device.Device) {
	t.Helper()
	target := targetWith(pass)
	return target, kerneltest.Open(t, target)
}

func compile(t *testing.T, p *ir.Program, target lower.Target, d *device.Device, options lower.Options) *device.Kernel {
	t.Helper()
	options.Verify = true
	lowered := must(lower.Lower(p, target, options))(t)
	kernel := must(d.Compile(t.Context(), lowered.Code, lowered.Manifest))(t)
	t.Cleanup(kernel.Close)
	return kernel
}

// randomWords mixes small values, which make useful indexes and zero divisors, with large ones.
func randomWords(random *rand.Rand, count uint32) (data []byte) {
	for range count {
		data = binary.LittleEndian.AppendUint32(data, random.Uint32()>>(random.UintN(2)*29))
	}
	return data
}

// agreeAtEdges runs each program of a folder, whose buffers are a and out, on lengths at and next
// to the ends of the dispatch and of its workgroups, and compares it with the reference.
func agreeAtEdges(t *testing.T, folder, pass string, modes ...lower.Options) {
	target, d := nativeTarget(t, pass)
	files := must(filepath.Glob(filepath.Join("testdata", folder, "*.iso")))(t)
	if len(files) == 0 {
		t.Fatal("no programs")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			p := must(text.Parse(file, must(os.ReadFile(file))(t)))(t)
			for _, options := range modes {
				compareAtEdges(t, p, compile(t, p, target, d, options))
			}
		})
	}
}

func compareAtEdges(t *testing.T, p *ir.Program, kernel *device.Kernel) {
	groups, size := [3]uint32{3, 1, 1}, p.WorkgroupSize[0]*p.WorkgroupSize[1]*p.WorkgroupSize[2]
	lengths := []uint32{0, 1, size - 1, size, size + 1, 2*size - 1, 2 * size, 3*size - 1, 3 * size, 3*size + 1, 12*size - 1, 12 * size, 100 * size}
	random, oracle := rand.New(rand.NewPCG(1, 2)), must(reference.Compile(p))(t)
	for _, inputs := range lengths {
		for _, outputs := range lengths {
			a, want := randomWords(random, inputs), randomWords(random, outputs)
			got := bytes.Clone(want)
			if err := oracle.Run(t.Context(), groups, [][]byte{a, want}, reference.Options{DetectRaces: true}); err != nil {
				t.Fatal(err)
			}
			if _, err := kernel.Run(t.Context(), groups, [][]byte{a, got}); err != nil || !bytes.Equal(got, want) {
				t.Fatalf("len(a) = %d, len(out) = %d: error %v\n got %x\nwant %x", inputs, outputs, err, got, want)
			}
		}
	}
}

func TestInvocationLoops(t *testing.T) {
	agreeAtEdges(t, "sequential", "invocation-loops", lower.Options{}, lower.Options{NoOptimize: true})
}

func TestVersions(t *testing.T) { agreeAtEdges(t, "versions", "version-workgroups", lower.Options{}) }
