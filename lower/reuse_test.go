package lower_test

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/lower"
)

// Lowerings hand their working memory on to later ones, which must not show in any result.
func TestLoweringsShareNothing(t *testing.T) {
	paths, _ := filepath.Glob("../examples/*.iso")
	if len(paths) == 0 {
		t.Fatal("found no examples")
	}
	code := func(path string, target lower.Target) []byte {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Error(err)
			return nil
		}
		job, err := text.Options{}.ParseJob(path, source)
		if err != nil {
			t.Error(err)
			return nil
		}
		result, err := lower.Lower(kerneltest.LastKernel(job), target, lower.Options{})
		if err != nil {
			t.Error(err)
			return nil
		}
		return result.Code
	}
	var all sync.WaitGroup
	for _, target := range targets.All() {
		all.Go(func() {
			var first [][]byte
			for _, path := range paths {
				first = append(first, code(path, target))
			}
			for i := len(paths) - 1; i >= 0; i-- {
				if !bytes.Equal(code(paths[i], target), first[i]) {
					t.Errorf("%s: %s lowers differently the second time", target.Table().Name, paths[i])
				}
			}
		})
	}
	all.Wait()
}
