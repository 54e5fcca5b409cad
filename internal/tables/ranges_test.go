package tables

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/isobyte/isobyte/spec"
)

func TestBadRangesAreRefusedInPlace(t *testing.T) {
	const file, old = "1.0/operators.yaml", "range: [{max: 32}]"
	tree := fstest.MapFS{}
	for _, pattern := range []string{"*.yaml", "*/*.yaml"} {
		names, _ := fs.Glob(spec.Files, pattern)
		for _, name := range names {
			data, _ := fs.ReadFile(spec.Files, name)
			tree[name] = &fstest.MapFile{Data: data}
		}
	}
	before, after, found := strings.Cut(string(tree[file].Data), old)
	if !found {
		t.Fatalf("%s no longer holds %q. Fix: update the test", file, old)
	}
	place := fmt.Sprintf("%s:%d:", file, 1+strings.Count(before, "\n"))
	for keys, want := range map[string]string{
		"range: [{max: bMax}]":                         "`bMax` is not defined",
		"range: [{max: aMax < 3}]":                     "gives 32 bits",
		"range: [{when: aMax, max: 3}]":                "gives a truth value",
		"range: [{when: aMax < 3}]":                    "give `min` or `max`",
		"range: [{max: 32}, {max: 33}]":                "always applies",
		"range: [{max: 32, widens: Add.U64}]":          "no 64-bit counterpart",
		"range: [{max: a, widens: Add.U64}, {max: 1}]": "differ in `widens`",
		"outcomes: [{is: true}]":                       "lacks `iff`",
		"outcomes: [{is: true, iff: a > 3}]":           "cannot use this `iff`",
		"outcomes: [{iff: a == 0, when: a < 3}]":       "like `b == 0`",
	} {
		tree[file].Data = []byte(before + keys + after)
		_, err := LoadSpec(tree)
		if got := fmt.Sprint(err); !strings.Contains(got, want) || !strings.Contains(got, place) {
			t.Errorf("%s: got %s, want %s at %s", keys, got, want, place)
		}
	}
}
