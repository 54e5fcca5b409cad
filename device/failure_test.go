package device_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/lower"
)

func TestFailedBuildKeepsItsSource(t *testing.T) {
	home := t.TempDir()
	t.Setenv("ISOBYTE_HOME", home)
	const compiler = `printf '\033[1m%s:1:4: \033[31m\033[Kerror:\033[m \033]8;;manual\007no\033]8;;\007\r\n\tbad code\r\n' "$0"; exit 3`
	setup := lower.Setup{Runner: lower.NoRunner, Build: lower.Command{"sh", "-c", compiler, "$source"}}
	err := device.Check(t.Context(), lower.Execution{Extension: ".ll"}, setup, []byte("bad code"), manifest(), device.Options{})
	kept := as[*device.DriverError](t, err).Source
	if code := readFile(t, kept); string(code) != "bad code" || filepath.Ext(kept) != ".ll" {
		t.Errorf("%s holds %q", kept, code)
	}
	if want := "sh failed on " + kept + ":\n" + filepath.Base(kept) + ":1:4: error: no\n\tbad code\nexit status 3"; err.Error() != want {
		t.Errorf("got %q, want %q", err, want)
	}
	if left, err := os.ReadDir(filepath.Join(home, "tmp")); err != nil || len(left) != 1 {
		t.Errorf("want only the folder of kept files, got %v (%v)", left, err)
	}
}
