// Package compat holds the record of what a release promises, and the tests that keep to it.
//
// A record is a sorted file with one promise on each line. A test lists what holds today and fails
// on each recorded line that is not among it, so additions pass. `make record` adds them to
// the records, and never takes a promise out.
package compat

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// Recording reports whether `make record` runs the test.
func Recording() bool { return os.Getenv("ISOBYTE_RECORD") != "" }

// Check fails a test for each promise in a record that no longer holds.
func Check(t testing.TB, record string, current []string) {
	t.Helper()
	slices.Sort(current)
	data, err := os.ReadFile(record)
	if len(data) == 0 && !Recording() {
		t.Fatalf("%s is missing or empty (%v). Fix: run `make record`", record, err)
	}
	broken := Broken(string(data), current)
	for _, line := range broken {
		t.Errorf("%s promises what no longer holds: %s", record, line)
	}
	if Recording() && len(broken) == 0 {
		if err := os.WriteFile(record, []byte(strings.Join(slices.Compact(current), "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// Broken gives the lines of a record that a sorted list lacks.
func Broken(record string, current []string) (broken []string) {
	for line := range strings.Lines(record) {
		line = strings.TrimRight(line, "\r\n")
		if _, holds := slices.BinarySearch(current, line); !holds {
			broken = append(broken, line)
		}
	}
	return broken
}
