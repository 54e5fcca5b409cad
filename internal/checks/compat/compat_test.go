package compat

import (
	"os"
	"path/filepath"
	"testing"
)

// counting is a test that counts its errors in place of failing.
type counting struct {
	testing.TB
	errors int
}

func (c *counting) Errorf(string, ...any) { c.errors++ }

func TestRecordingOnlyAdds(t *testing.T) {
	t.Setenv("ISOBYTE_RECORD", "1")
	record, inner := filepath.Join(t.TempDir(), "record.txt"), &counting{TB: t}
	for _, current := range [][]string{{"b"}, {"b", "a"}, {"b", "c"}} {
		Check(inner, record, current)
	}
	if got := string(must(os.ReadFile(record))); got != "a\nb\n" || inner.errors != 1 {
		t.Errorf("the record holds %q after %d errors", got, inner.errors)
	}
}
