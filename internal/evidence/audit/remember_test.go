package audit

import (
	"errors"
	"testing"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/lower"
)

func TestOnlyTheSameQuestionIsRemembered(t *testing.T) {
	t.Setenv("ISOBYTE_HOME", t.TempDir())
	t.Setenv("ISOBYTE_CACHE", "")
	builtIn := func(name string) *Target { return &Target{Name: name, lowerer: targets.Find(name)} }
	namesake := &Target{Name: "c", lowerer: struct{ lower.Target }{targets.Find("c")}}
	for i, step := range []struct {
		target   *Target
		question string
		err      error
		want     int
	}{
		{builtIn("c"), "a", errors.New("interrupted"), 0},
		{builtIn("c"), "a", nil, 1},
		{builtIn("c"), "a", nil, 1},
		{builtIn("c"), "b", nil, 3},
		{builtIn("wgsl"), "a", nil, 4},
		{namesake, "a", nil, 5},
		{builtIn("c"), "a", nil, 1},
	} {
		got, err := remembered(step.target, []byte(step.question), func() (int, error) { return i, step.err })
		if got != step.want || !errors.Is(err, step.err) {
			t.Errorf("step %d: got the answer of step %d and %v, want that of %d", i, got, err, step.want)
		}
	}
}
