package emitted

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/lower"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

// eachProgram runs a subtest for each file that matches pattern.
func eachProgram(t *testing.T, pattern string, test func(t *testing.T, path string)) {
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s (%v)", pattern, err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".iso"), func(t *testing.T) { test(t, path) })
	}
}

func lowered(t *testing.T, path, target string) *lower.Result {
	t.Helper()
	job, err := text.Options{}.ParseJob(path, readFile(t, path))
	check(t, err)
	program := kerneltest.LastKernel(job)
	result, err := lower.Lower(program, targets.Find(target), lower.Options{Listing: true})
	check(t, err)
	return result
}
