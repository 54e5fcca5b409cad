package emitted

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/generated/targets"
)

var update = flag.Bool("update", false, "rewrite the snapshots of the targets' output")

// A new target needs no snapshots to pass; -update gives it some.
func TestSnapshots(t *testing.T) {
	eachProgram(t, "testdata/*.iso", func(t *testing.T, path string) {
		folder := strings.TrimSuffix(path, ".iso")
		if *update {
			writeSnapshots(t, path, folder)
		}
		snapshots, err := os.ReadDir(folder)
		check(t, err)
		for _, snapshot := range snapshots {
			target, _, _ := strings.Cut(snapshot.Name(), ".")
			if targets.Find(target) == nil {
				t.Fatalf("%s has no target. Fix: go test ./internal/checks/emitted -update", snapshot.Name())
			}
			want := readFile(t, filepath.Join(folder, snapshot.Name()))
			if diff := cmp.Diff(string(want), string(lowered(t, path, target).Listing)); diff != "" {
				t.Errorf("%s differs (-snapshot +now):\n%sFix: if that is meant, go test ./internal/checks/emitted -update", target, diff)
			}
		}
	})
}

func writeSnapshots(t *testing.T, path, folder string) {
	check(t, os.RemoveAll(folder))
	check(t, os.Mkdir(folder, 0o755))
	for _, target := range targets.All() {
		table := target.Table()
		name := table.Name + table.Execution.Extension
		if table.Binary {
			name += "asm"
		}
		check(t, os.WriteFile(filepath.Join(folder, name), lowered(t, path, table.Name).Listing, 0o644))
	}
}
