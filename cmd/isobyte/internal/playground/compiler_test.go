package playground

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	modules "golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

// unoptimized are the flags of `make cross`, so that Go builds each package once.
const unoptimized = "all=-N -l -dwarf=false"

// publish puts a stand-in for isobyte in a folder, and has Go download modules from there alone.
func publish(t *testing.T, version debug.Module, mainFile string) {
	goMod := &fstest.MapFile{Data: []byte("module " + version.Path + "\n")}
	source := t.TempDir()
	var archive bytes.Buffer
	err := errors.Join(
		os.CopyFS(source, fstest.MapFS{"go.mod": goMod, path.Join(compilerPackage, "main.go"): {Data: []byte(mainFile)}}),
		zip.CreateFromDir(&archive, modules.Version{Path: version.Path, Version: version.Version}, source))
	proxy, stem := t.TempDir(), version.Path+"/@v/"+version.Version
	err = errors.Join(err, os.CopyFS(proxy, fstest.MapFS{
		stem + ".info": {Data: []byte(`{"Version": "` + version.Version + `"}`)},
		stem + ".mod":  goMod,
		stem + ".zip":  {Data: archive.Bytes()},
	}))
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOPROXY", "file://"+filepath.ToSlash(proxy))
	t.Setenv("GOSUMDB", "off")
	t.Setenv("GOMODCACHE", t.TempDir())
	t.Setenv("GOFLAGS", "-modcacherw")
}

func TestAnInstalledVersionIsBuiltOnce(t *testing.T) {
	version := debug.Module{Path: "isobyte.test/published", Version: "v1.0.0", Sum: rand.Text()}
	publish(t, version, "package main\nfunc main() { println(\"the stand-in\") }")
	t.Setenv("ISOBYTE_HOME", t.TempDir())
	t.Setenv("ISOBYTE_CACHE", "")
	t.Setenv(flagsVariable, unoptimized)
	built, err := fromModule(t.Context(), version, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	if code := string(built[compilerFile]); !strings.HasPrefix(code, "\x00asm") || !strings.Contains(code, "the stand-in") || len(built[loaderFile]) == 0 {
		t.Errorf("got %.8q, and a loader of %d bytes", code, len(built[loaderFile]))
	}

	t.Setenv("PATH", t.TempDir())
	if kept, err := fromModule(t.Context(), version, io.Discard); err != nil || !cmp.Equal(kept, built, cmp.Comparer(bytes.Equal)) {
		t.Errorf("without Go, the same version gave %d files and %v", len(kept), err)
	}
	version.Sum = rand.Text()
	if _, err := fromModule(t.Context(), version, io.Discard); err == nil || !strings.Contains(err.Error(), "install Go") {
		t.Errorf("without Go, another version gave %v", err)
	}
}

func TestABrokenSourceGivesAFix(t *testing.T) {
	site, err := fromSource(t.Context(), t.TempDir(), io.Discard)
	if site != nil || err == nil || !strings.Contains(err.Error(), "go.mod") || !strings.Contains(err.Error(), archiveFix) {
		t.Errorf("got %d files and %v", len(site), err)
	}
}
