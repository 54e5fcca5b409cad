package prove

import (
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/evidence/proofs"
	"github.com/isobyte/isobyte/internal/evidence/prove/smt"
	"github.com/isobyte/isobyte/spec"
	"github.com/isobyte/isobyte/templates"
)

func rangeResult(t *testing.T, loaded *Tables, form string) Result {
	t.Helper()
	pool := &pool{[]*smt.Solver{must(smt.Start(t.Context(), DefaultEffort))}}
	defer pool.close()
	checks, _ := loaded.specChecks()
	checks = slices.DeleteFunc(checks, func(c *check) bool { return c.result.Kind != Range || c.result.Name != form })
	if err := pool.decide(t.Context(), checks, nil, nil); err != nil || len(checks) != 1 {
		t.Fatalf("%s has %d range checks: %v", form, len(checks), err)
	}
	return checks[0].result
}

func TestWrongRangesFail(t *testing.T) {
	needZ3(t)
	const operators, lowered = "spec/1.0/operators.yaml", "spec/lowered.yaml"
	for _, c := range []struct {
		form   string
		edit   edit
		reason string
	}{
		{"Clz.U32", edit{operators, "32}]\n        laws: [\"Clz(a)", "31}]\n        laws: [\"Clz(a)"}, "the meaning gives 32, and the rule 0 to 31"},
		{"Add.U32", edit{operators, "when: aMax + bMax >= aMax, ", ""}, "the meaning"},
		// It is right for bounds that are single values, so only the general claim can find it.
		{"Sub.U32", edit{operators, "min: aMin - bMax", "min: aMin - bMin"}, "and the rule"},
		{"Mul.U32", edit{operators, "aMax * bMax, widens", "aMax * bMin, widens"}, "and the rule"},
		{"Div.U32", edit{operators, "Max(bMin, 1))", "Max(bMax, 1))"}, "and the rule"},
		{"Sub.U32", edit{operators, "widens: Sub.U64", "widens: Add.U64"}, "Add.U64 gives"},
		{"Le.U32", edit{operators, "{is: true, iff: a <= b}", "{is: true, iff: a < b}"}, "`iff` gives false"},
		{"Lt.U32", edit{operators, "{is: true, iff: a < b}", "{is: true, iff: a <= b}"}, "`iff` gives true"},
		{"Ne.U32", edit{operators, "{is: true, when: b == 0, ", "{is: true, "}, "`iff` gives false"},
		{"Cast.U64.U32", edit{lowered, "when: hi(aMax) == 0, ", ""}, "and the rule"},
	} {
		loaded, line := edited(t, c.edit)
		got := rangeResult(t, loaded, c.form)
		if got.Status != Failed || got.Pos.Line != line || !strings.Contains(got.Reason, c.reason) {
			t.Errorf("%s with %q on line %d: %+v", c.form, c.edit.new, line, got)
		}
	}
}

// A text that is not proven is shown as such, but a rule that is not proven would still drop guards.
func TestEveryRangeIsOnRecord(t *testing.T) {
	for name, statement := range must(Load(spec.Files, templates.Files)).rangeStatements() {
		if proofs.Embedded().Ranges[name] != statement {
			t.Errorf("the range of %s is not on record as proven. Fix: run `make proofs`, and remove a rule that stays unproven", name)
		}
	}
}
