package freshness

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/isobyte/isobyte/internal/testkit/skip"
)

const root = "../../.."

// draft is the repository with some files changed. Its folder holds only those and the tables, and
// is laid over the repository when building, so that the build cache serves the rest.
type draft struct {
	*testing.T
	folder string
}

func (d draft) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func newDraft(t *testing.T) draft {
	skip.UnlessThorough(t)
	d := draft{t, t.TempDir()}
	for _, tables := range []string{"spec", "templates"} {
		d.must(os.CopyFS(filepath.Join(d.folder, tables), os.DirFS(filepath.Join(root, tables))))
	}
	return d
}

func (d draft) write(name string, content []byte) {
	path := filepath.Join(d.folder, name)
	d.must(os.MkdirAll(filepath.Dir(path), 0o755))
	d.must(os.WriteFile(path, content, 0o644))
}

// edit replaces each match of a pattern, of which there must be one.
func (d draft) edit(name, pattern, replacement string) {
	d.Helper()
	content, err := os.ReadFile(filepath.Join(d.folder, name))
	if errors.Is(err, fs.ErrNotExist) {
		content, err = os.ReadFile(filepath.Join(root, name))
	}
	d.must(err)
	edited := regexp.MustCompile("(?m)"+pattern).ReplaceAll(content, []byte(replacement))
	if bytes.Equal(edited, content) {
		d.Fatalf("%s has no %s. Fix: make the same kind of change at another place", name, pattern)
	}
	d.write(name, edited)
}

func (d draft) run(folder, program string, arguments ...string) {
	d.Helper()
	command := exec.CommandContext(d.Context(), program, arguments...)
	command.Dir = folder
	if output, err := command.CombinedOutput(); err != nil {
		d.Fatalf("%s %v: %v\n%s", program, arguments, err, output)
	}
}

// build generates from the draft's tables, and gives the path of its command.
func (d draft) build() string {
	out := d.TempDir()
	generator, binary, overlayFile := filepath.Join(out, "gen.exe"), filepath.Join(out, "isobyte.exe"), filepath.Join(out, "overlay.json")
	d.run(root, "go", "build", "-buildvcs=false", "-ldflags=-s", "-o", generator, "./gen")
	d.run(d.folder, generator)
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	d.must(fs.WalkDir(os.DirFS(d.folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			overlay.Replace[name] = filepath.Join(d.folder, name)
		}
		return err
	}))
	data, err := json.Marshal(overlay)
	d.must(err)
	d.must(os.WriteFile(overlayFile, data, 0o644))
	// Changed tables rebuild nearly every package, which is quicker unoptimized.
	d.run(root, "go", "build", "-buildvcs=false", "-gcflags=./...=-N -l -dwarf=false", "-ldflags=-s", "-overlay", overlayFile, "-o", binary, "./cmd/isobyte")
	return binary
}
