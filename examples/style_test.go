package examples

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/ir/text"
)

func all(t testing.TB) []string {
	t.Helper()
	names, err := filepath.Glob("*.iso")
	if err != nil || len(names) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	return names
}

func TestFormattedAndFreeOfWarnings(t *testing.T) {
	for _, name := range all(t) {
		source := read(t, name)
		formatted, err := text.Format(name, []byte(source))
		if diff := cmp.Diff(source, string(formatted)); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
		if checked, err := (text.Options{}).Check(name, []byte(source)); err != nil || len(checked.Warnings) > 0 {
			t.Errorf("%s: %v %v", name, err, checked.Warnings)
		}
	}
}

func TestShort(t *testing.T) {
	for name, most := range map[string]int{"sha3.iso": 100, "histogram.iso": 25} {
		if lines := strings.Count(read(t, name), "\n"); lines > most {
			t.Errorf("%s has %d lines, want at most %d", name, lines, most)
		}
	}
}
