package acceptance

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/host/toolchain"
	"github.com/isobyte/isobyte/internal/testkit/manual"
	"github.com/isobyte/isobyte/internal/testkit/skip"
)

// shell runs commands in a folder, with nothing from the network. -trimpath lets each temporary
// copy of the tree share Go's build cache with the others.
type shell struct {
	*testing.T
	folder, bin string
}

func (s shell) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s shell) in(t *testing.T, folder string) shell { return shell{t, folder, s.bin} }

func (s shell) try(line string) (string, error) {
	command := exec.CommandContext(s.Context(), "sh", "-ec", line)
	command.Dir = s.folder
	command.Env = append(command.Environ(), "GOFLAGS=-trimpath -buildvcs=false", "CGO_ENABLED=0", "GOPROXY=off", "GOSUMDB=off", "GOWORK=off",
		"GOBIN="+s.bin, "PATH="+s.bin+":"+os.Getenv("PATH"), "MAKEFLAGS=", "ISOBYTE_CASES=")
	// A Git hook that runs the tests names its own repository in these.
	command.Env = slices.DeleteFunc(command.Env, func(pair string) bool { return strings.HasPrefix(pair, "GIT_") })
	output, err := command.CombinedOutput()
	return string(output), err
}

func (s shell) run(line string) string {
	s.Helper()
	output, err := s.try(line)
	if err != nil {
		s.Fatalf("%s: %v\n%s", line, err, output)
	}
	return output
}

func (s shell) steps(page string) []manual.Step {
	text, err := os.ReadFile(filepath.Join(root, page))
	s.must(err)
	return manual.Steps(string(text))
}

// clone commits a copy of the working tree, as Git would see it, and clones that by its URL.
func clone(t *testing.T) shell {
	origin := shell{t, t.TempDir(), t.TempDir()}
	origin.must(fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		skipped := name == "dist" || name == "isobyte" || filepath.Base(name) == "node_modules" || name != "." && name[0] == '.'
		switch {
		case err != nil:
			return err
		case entry.IsDir() && skipped:
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(origin.folder, name), 0o777)
		case skipped || !entry.Type().IsRegular():
			return nil
		}
		data, err := os.ReadFile(filepath.Join(root, name))
		origin.must(err)
		return os.WriteFile(filepath.Join(origin.folder, name), data, 0o777)
	}))
	origin.run("git init -q . && git add -A && git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -q --no-verify -m copy")
	parent := origin.in(t, t.TempDir())
	parent.run("git clone -q 'file://" + origin.folder + "' isobyte")
	return parent.in(t, filepath.Join(parent.folder, "isobyte"))
}

// TestCheckout builds the whole tree, so its parts share one clone.
func TestCheckout(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the whole tree")
	}
	checkout := clone(t)
	checkout.run("go install ./cmd/isobyte")
	t.Run("go install", func(t *testing.T) { checkout.in(t, t.TempDir()).useInstalled() })
	t.Run("make dist", func(t *testing.T) {
		checkout.in(t, checkout.folder).run("ISOBYTE_PLAYGROUND_GCFLAGS='all=-N -l -dwarf=false' make dist PLATFORMS=linux/" + runtime.GOARCH)
		unpacked := t.TempDir()
		checkout.in(t, checkout.folder).run("tar -xzf dist/*.tar.gz --strip-components=1 -C '" + unpacked + "' && rm -r dist")
		user := shell{t, t.TempDir(), unpacked}
		user.useInstalled()
		user.run("isobyte playground --save site && cmp site/compiler.wasm '" + unpacked + "/playground/compiler.wasm'")
		output, err := user.try("rm -r '" + unpacked + "/playground' && isobyte playground --save other")
		if err == nil || !strings.Contains(output, "keep its folder `playground`") {
			t.Errorf("without its folder, the playground gave %v and %s", err, output)
		}
	})
	t.Run("example target", func(t *testing.T) {
		checkout.in(t, filepath.Join(checkout.folder, "examples", "llvm-target")).buildExampleTarget()
	})
	t.Run("tutorial", func(t *testing.T) { checkout.in(t, t.TempDir()).shipTutorial(checkout.folder) })
	t.Run("walk-through", func(t *testing.T) {
		skip.UnlessThorough(t)
		checkout.in(t, checkout.folder).follow("docs/backends.md")
	})
}

// buildExampleTarget generates the example's lowerer from nothing, and runs a part of the suite on it.
func (s shell) buildExampleTarget() {
	skip.UnlessThorough(s)
	_, err := toolchain.Resolve("clang")
	skip.IfMissing(s, err)
	s.run("rm llvm/table.go llvm/lowerer.go && go generate ./... && git -c core.fileMode=false diff --exit-code")
	if got := s.run("ISOBYTE_CASES='^engine/' go test -count=1 -v ./..."); !strings.Contains(got, "--- PASS: TestConformance/clang/engine/") {
		s.Errorf("no case passed:\n%.2000s", got)
	}
}

// useInstalled runs the main job, conform and audit in an empty folder.
func (s shell) useInstalled() {
	if found := s.run("command -v isobyte"); !strings.HasPrefix(found, s.bin) {
		s.Fatalf("isobyte is %s", found)
	}
	data := bytes.Repeat([]byte("no piece is like another. "), 400)
	s.must(os.WriteFile(filepath.Join(s.folder, "file"), data, 0o666))
	want := ""
	for piece := range slices.Chunk(data, 4096) {
		want += fmt.Sprintf("%x\n", sha256.Sum256(piece))
	}
	s.run("isobyte examples --save examples")
	if got := s.run("isobyte run examples/sha256.iso -t c --pad --in data=file -n data/4KiB --zero digests=2/invocation --hex digests"); got != want {
		s.Errorf("digests:\n%swant:\n%s", got, want)
	}
	for line, want := range map[string]string{"isobyte conform --target c --match ^parity/Popcount": "passed", "isobyte audit --json --target ptx": "Popcount"} {
		if got := s.run(line); !strings.Contains(got, want) {
			s.Errorf("%s does not say %q:\n%.2000s", line, want, got)
		}
	}
}

// follow carries out every step of a page.
func (s shell) follow(page string) {
	if output := s.run("isobyte targets --target wgsl"); !strings.Contains(output, "executed") && !toolchain.Required() {
		s.Skip(output)
	}
	steps := s.steps(page)
	if len(steps) == 0 {
		s.Fatal("the page has no steps")
	}
	for _, step := range steps {
		if folder, moves := strings.CutPrefix(step.Command, "cd "); moves {
			s.folder = filepath.Join(s.folder, folder)
		} else if step.File != "" {
			s.must(step.Save(s.folder))
		} else if output, err := s.try(step.Command); (err != nil) != step.Fails || step.Fails && !strings.Contains(output, "acme.yaml:") {
			s.Fatalf("%s:%d: %s: %v\n%.4000s", page, step.Line, step.Command, err, output)
		}
	}
}
