package mutation

import (
	"fmt"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/generated/targets"
)

func TestCheckedInReasonsNameTargets(t *testing.T) {
	reasons, err := loadReasons(reasonsFile)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range reasons {
		for _, name := range r.Targets {
			if targets.Find(name) == nil && name != "passes" {
				t.Errorf("the reason for %q names no target: %s", r.Mutants, name)
			}
		}
	}
}

func TestSurvivorsAndReasonsMustPairUp(t *testing.T) {
	reasons, err := loadReasons([]byte(`
- {targets: [a], mutants: 'Min.*', why: equal}
- {targets: [a], mutants: 'Max.*', why: idle}
- {targets: [b], mutants: 'Add.*', why: elsewhere}`))
	if err != nil {
		t.Fatal(err)
	}
	counts := &tally{target: "a", reasons: reasons, fates: map[Fate]int{}}
	for name, fate := range map[string]Fate{"Min: x": Survived, "Max: x": Killed, "Add: x": Survived, "Sub: x": Refused} {
		counts.add(Mutant{Name: name}, fate)
	}
	if faults := counts.faults(true); len(faults) != 2 || !strings.Contains(faults[0].Error(), "Add: x") || !strings.Contains(faults[1].Error(), "Max.*") {
		t.Errorf("got %v", faults)
	}
	if faults := counts.faults(false); len(faults) != 1 {
		t.Errorf("part of a run cannot find a reason idle, but got %v", faults)
	}
	if got := fmt.Sprint(counts); got != "a: 4 mutants: 1 killed, 1 refused by a compiler, 1 survive with a reason, 1 without" {
		t.Error(got)
	}
}
