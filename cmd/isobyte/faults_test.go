package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/internal/testkit/skip"
)

var faultHeader = regexp.MustCompile(`^// run: (.*)\n// want: (.*\n)`)

// Each file of testdata/faults once went wrong. It starts with the flags that run it and its right output.
func TestFaults(t *testing.T) {
	paths, err := filepath.Glob("testdata/faults/*.iso")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	for _, target := range isobyte.Targets() {
		t.Run(target, func(t *testing.T) {
			if lowerer := targets.Find(target); lowerer != nil {
				kerneltest.Open(t, lowerer) // It skips a target that cannot run here.
			}
			for _, path := range paths {
				t.Run(filepath.Base(path), func(t *testing.T) { runFault(t, path, target) })
			}
		})
	}
}

func runFault(t *testing.T, path, target string) {
	source, err := os.ReadFile(path)
	header := faultHeader.FindSubmatch(source)
	if header == nil {
		t.Fatalf("no `// run:` and `// want:` lines: %v", err)
	}
	if filepath.Base(path) == "long_unroll.iso" && target != "c" {
		skip.UnlessThorough(t)
	}
	args := append([]string{"run", path, "--target", target}, strings.Fields(string(header[1]))...)
	manyValues := filepath.Base(path) == "many_live_values.iso"
	// Only on opencl does the fault need that many, and the output is the same for fewer.
	if manyValues && target != "opencl" && !skip.Thorough() {
		args = append(args, "--define", "N=20")
	}
	command := exec.CommandContext(t.Context(), "isobyte", args...)
	var complaints bytes.Buffer
	command.Stderr = &complaints
	got, err := command.Output()
	// PoCL's stack may be too small for this one, which must then be refused and not crash.
	if manyValues && target == "opencl" && strings.Contains(complaints.String(), "device limit") && statusOfProcess(err) == exitFailed {
		return
	}
	if err != nil || !bytes.Equal(got, header[2]) {
		t.Errorf("got %q, want %q: %v\n%s", got, header[2], err, &complaints)
	}
}
