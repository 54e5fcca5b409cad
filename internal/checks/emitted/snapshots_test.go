package emitted

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/lower"
)

var update = flag.Bool("update", false, "rewrite the snapshots of the targets' output")

const updateCommand = "go test ./internal/checks/emitted -update"

func TestSnapshots(t *testing.T) {
	eachProgram(t, "testdata/*.iso", func(t *testing.T, path string) {
		folder := strings.TrimSuffix(path, ".iso")
		now := map[string][]byte{}
		for _, target := range targets.All() {
			now[snapshotName(target.Table())] = lowered(t, path, target.Table().Name).Listing
		}
		if *update {
			writeSnapshots(t, folder, now)
		}
		for _, fault := range compareSnapshots(os.DirFS(folder), now) {
			t.Errorf("%s: %s\nFix: if that is meant, %s", folder, fault, updateCommand)
		}
	})
}

func TestEachWayToDifferFromTheSnapshotsFails(t *testing.T) {
	stored := fstest.MapFS{"same.c": {Data: []byte("a")}, "changed.c": {Data: []byte("a")}, "left.c": {}}
	faults := compareSnapshots(stored, map[string][]byte{"same.c": []byte("a"), "changed.c": []byte("b"), "new.c": nil})
	if len(faults) != 3 {
		t.Fatalf("got %q", faults)
	}
	for i, want := range []string{"changed.c differs", "new.c is missing", "left.c has no target"} {
		if !strings.HasPrefix(faults[i], want) {
			t.Errorf("got %q, want %q", faults[i], want)
		}
	}
}

func snapshotName(table *lower.Table) string {
	if table.Binary {
		return table.Name + table.Execution.Extension + "asm"
	}
	return table.Name + table.Execution.Extension
}

func compareSnapshots(folder fs.FS, now map[string][]byte) (faults []string) {
	for _, name := range slices.Sorted(maps.Keys(now)) {
		stored, err := fs.ReadFile(folder, name)
		if err != nil {
			faults = append(faults, fmt.Sprintf("%s is missing: %v", name, err))
		} else if diff := cmp.Diff(string(stored), string(now[name])); diff != "" {
			faults = append(faults, fmt.Sprintf("%s differs (-snapshot +now):\n%s", name, diff))
		}
	}
	// The pattern is well formed, so this cannot fail.
	names, _ := fs.Glob(folder, "*")
	for _, name := range names {
		if _, wanted := now[name]; !wanted {
			faults = append(faults, name+" has no target")
		}
	}
	return faults
}

func writeSnapshots(t *testing.T, folder string, now map[string][]byte) {
	check(t, os.RemoveAll(folder))
	check(t, os.Mkdir(folder, 0o755))
	for name, listing := range now {
		check(t, os.WriteFile(filepath.Join(folder, name), listing, 0o644))
	}
}
