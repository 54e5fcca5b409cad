//go:build linux

package bindings

import (
	"fmt"
	"hash/fnv"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/generated/c"
	"github.com/isobyte/isobyte/generated/ptx"
	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// python prepares the Python that scripts/tools.sh installs.
func python(t *testing.T, dir string, arguments ...string) *exec.Cmd {
	return command(t, dir, filepath.Join(toolchain.Home(), "python/bin/python"), arguments...)
}

func TestPython(t *testing.T) {
	dir := project(t, "python")
	t.Run("NumPy", func(t *testing.T) { succeed(t, python(t, dir, "-m", "unittest", "test_cpu")) })
	t.Run("the manual", func(t *testing.T) { followManual(t, python(t, dir, "main.py")) })
	t.Run("a mock of NVIDIA's driver", func(t *testing.T) {
		buildMock(t, dir)
		tests := python(t, dir, "-m", "unittest", "test_mock")
		tests.Env = append(tests.Env, "LD_LIBRARY_PATH="+dir)
		succeed(t, tests)
	})
	t.Run("PyTorch and CuPy", func(t *testing.T) {
		interpreter := os.Getenv("ISOBYTE_GPU_PYTHON")
		if interpreter == "" {
			t.Skip("it needs an NVIDIA GPU, and ISOBYTE_GPU_PYTHON set to a Python with PyTorch and CuPy")
		}
		succeed(t, command(t, dir, interpreter, "-m", "unittest", "test_gpu"))
	})
	t.Run("types", func(t *testing.T) {
		skip.UnlessThorough(t)
		succeed(t, python(t, dir, "-m", "mypy", "--strict", "--ignore-missing-imports", "."))
	})
}

func buildMock(t *testing.T, dir string) {
	succeed(t, command(t, dir, "cc", "-shared", "-fPIC", "-o", "libcuda.so.1", "libcuda.c"))
	for name := range cases {
		for _, p := range programsOf(load(t, name)) {
			hash := fnv.New32a()
			_, _ = hash.Write(must(lower.Lower(p, ptx.Target, portable))(t).Code)
			build := command(t, dir, "cc", "-shared", "-fPIC", "-o", fmt.Sprintf("ptx_%08x.so", hash.Sum32()), "-x", "c", "-")
			build.Stdin = strings.NewReader(string(must(lower.Lower(p, c.Target, portable))(t).Code))
			succeed(t, build)
		}
	}
}

func programsOf(job ir.Job) []*ir.Program {
	pipeline, isPipeline := job.(*ir.Pipeline)
	if !isPipeline {
		return []*ir.Program{job.(*ir.Program)}
	}
	programs := []*ir.Program{pipeline.Schedule}
	for _, kernel := range pipeline.Kernels {
		programs = append(programs, kernel.Program)
	}
	return programs
}

func TestDask(t *testing.T) {
	skip.UnlessThorough(t)
	dir, example := t.TempDir(), "../../../../examples/dask"
	if err := os.CopyFS(dir, os.DirFS(example)); err != nil {
		t.Fatal(err)
	}
	module := must(writePython(parse(t, example+"/exact_sum.iso"), Options{File: "exact_sum.iso", Stem: "exact_sum"}))(t)
	if err := os.WriteFile(filepath.Join(dir, "exact_sum_iso.py"), module[0], 0o600); err != nil {
		t.Fatal(err)
	}
	succeed(t, python(t, dir, "-m", "unittest", "-v", "test_total"))
	succeed(t, python(t, dir, "-m", "mypy", "--strict", "--allow-untyped-calls", "."))
}
