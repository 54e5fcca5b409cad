package passes_test

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/internal/compiler/passes"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/spec"
)

type constraint struct{ before, after, why string }

var order = []constraint{
	{"simplify", "unroll-for-registers", "it makes bounds constant"},
	{"unroll-for-registers", "promote", "it makes indexes constant"},
	{"simplify", "unwrap-whiles", "it leaves one spelling of the flag's test"},
	{"unroll-loops", "promote", "it makes indexes constant"},
	{"prune", "join-workgroups", "an id that nothing needs must not count"},
	{"join-workgroups", "version-workgroups", "the Return of the invocations past the last workgroup is settled there"},
	{"invocation-loops", "gangs", "it reshapes those loops"},
	{"gangs", "version-loops", "that removes the guards which masks brought back"},
	{"simplify", "promote", "it makes indexes constant"},
	{"promote", "version-floats", "a running total is trusted in a variable, not in an array"},
	{"prune", "emulate-teams", "nothing could remove the barriers of an exchange whose result is unused"},
	{"emulate-teams", "merge-returns", "its barriers cut stretches"},
	{"emulate-teams", "return-flag", "it adds barriers, and stores that a returned invocation must skip"},
	{"ranges", "seat-teams", "that hides which values are local ids"},
	{"coherent-stores", "seat-teams", "it follows indexes to the local id"},
	{"seat-teams", "late-prune", "it leaves each LocalId unused"},
	{"version-floats", "return-flag", "its conditions would cut stretches short"},
	{"version-floats", "ranges", "a stretch also runs on operands that are wrong"},
	{"prune", "return-flag", "dead code must not join the spine"},
	{"merge-returns", "invocation-loops", "each Return starts another loop over the invocations"},
	{"version-workgroups", "return-flag", "a body that has lost its Returns needs no flag"},
	{"return-flag", "ranges", "a returned invocation runs on past the condition that it returned under"},
	{"relay-atomics", "steady-barriers", "it adds a barrier"},
	{"zero-workgroup", "ranges", "its stores have guards"},
	{"zero-workgroup", "steady-barriers", "it adds a barrier"},
	{"ranges", "hide-negations", "nothing is known of a hidden value"},
	{"ranges", "steady-barriers", "that dissolves the conditions that proofs draw on"},
	{"ranges", "invocation-loops", "that hides which values are local ids"},
	{"invocation-loops", "version-loops", "the loops over invocations are versioned too"},
	{"version-loops", "pin-loads", "a copy must be pinned like its original"},
	{"version-loops", "poll-stop", "a loop with a poll is no leaf"},
	{"version-loops", "repeat-bodies", "one check serves all copies of a body"},
	{"hoist-invariants", "repeat-bodies", "what has left a loop is not copied"},
	{"repeat-bodies", "poll-stop", "the copies share a poll"},
	{"poll-stop", "share-addresses", "a poll may keep an access from running"},
	{"nesting", "share-addresses", "it turns values into variables, whose sums are not known"},
	{"share-addresses", "reduce-strength", "it multiplies by the size of an element"},
	{"share-addresses", "late-prune", "it leaves indexes unused"},
	{"fit-tables", "steady-tables", "it makes tables"},
	{"ranges", "outline-loads", "only guarded loads count"},
	{"coherent-stores", "outline-loads", "an atomic buffer is not outlined"},
	{"coherent-stores", "expose-variables", "it follows indexes through counters, not variables"},
	{"expose-variables", "nesting", "it adds Ifs"},
	{"steady-barriers", "light-barriers", "it moves barriers, and the accesses around them"},
	{"light-barriers", "nesting", "a state machine hides the order of the code"},
	{"guards", "nesting", "it adds Ifs"},
	{"nesting", "shortcuts", "a state machine is a loop with many branches"},
	{"shortcuts", "share-variables", "it adds variables"},
	{"late-prune", "share-variables", "a shared variable keeps all its assignments alive"},
	{"share-variables", "narrow-accesses", "no variable can hold a Byte"},
	{"share-variables", "float-registers", "a Float has no constants"},
	{"float-registers", "forms", "it adds instructions"},
	{"narrow-accesses", "forms", "it adds instructions"},
	{"late-prune", "forms", "dead code must not count as used"},
	{"forms", "names", "nothing may be added once the names are spelled"},
}

func passNames(keep func(passes.Pass) bool) (names []string) {
	for _, pass := range passes.Pipeline {
		if keep(pass) {
			names = append(names, string(pass.Name))
		}
	}
	return names
}

var allPasses = passNames(func(passes.Pass) bool { return true })

func TestOrder(t *testing.T) {
	loaded := must(tables.LoadSpec(spec.Files))(t)
	constraints := slices.Clone(order)
	for _, request := range loaded.Requests {
		for _, required := range request.Requires {
			constraints = append(constraints, constraint{required, request.Name, "lowered.yaml requires it"})
		}
	}
	for _, c := range constraints {
		before := slices.Index(allPasses, c.before)
		if before < 0 || before >= slices.Index(allPasses, c.after) {
			t.Errorf("%s must run before %s: %s", c.before, c.after, c.why)
		}
	}
	offered := slices.Sorted(slices.Values(loaded.RequestNames(false)))
	implemented := slices.Sorted(slices.Values(passNames(func(p passes.Pass) bool { return p.OnRequest })))
	if diff := cmp.Diff(offered, implemented); diff != "" {
		t.Errorf("passes on request (-lowered.yaml +pipeline):\n%s", diff)
	}
}

func TestTheManualListsThePassesInOrder(t *testing.T) {
	page := must(os.ReadFile("../../../docs/architecture.md"))(t)
	var listed, want []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\| ((always|on request)(, for speed)?) \\|").FindAllSubmatch(page, -1) {
		listed = append(listed, string(row[1])+" "+string(row[2]))
	}
	for _, pass := range passes.Pipeline {
		when := " always"
		if pass.OnRequest {
			when = " on request"
		}
		if pass.SpeedOnly {
			when += ", for speed"
		}
		want = append(want, string(pass.Name)+when)
	}
	if diff := cmp.Diff(want, listed); diff != "" {
		t.Errorf("(-pipeline +manual):\n%s", diff)
	}
}
