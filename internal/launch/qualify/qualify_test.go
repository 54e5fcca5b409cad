package qualify

import (
	"bytes"
	"testing"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/reference"
)

func allCases(t testing.TB) []*testCase {
	t.Helper()
	all, err := builtIn()
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// A case with a race would refuse good drivers, and one that changes nothing would pass a driver
// that ran nothing.
func TestCasesHaveOneRightResult(t *testing.T) {
	packs := packsOf(allCases(t))
	for _, row := range feature.All() {
		probe, err := parseCase(row.Name, []byte(row.Probe))
		if err != nil {
			t.Fatal(err)
		}
		packs = append(packs, pack{probe})
	}
	for _, p := range packs {
		for i, c := range p {
			var after [][]byte
			for _, buffer := range p.buffers(i) {
				after = append(after, bytes.Clone(buffer))
			}
			if _, err := reference.Examine(t.Context(), p.program(), c.groups, after); err != nil {
				t.Errorf("%s: %v", c.name, err)
			}
			if difference(p.program(), p.buffers(i), after) == "" {
				t.Errorf("%s changes no buffer", c.name)
			}
			for buffer, want := range c.want {
				if !bytes.HasPrefix(after[buffer], want) {
					t.Errorf("%s: the reference gives %x, and the file states %x", c.name, after[buffer][:len(want)], want)
				}
			}
		}
	}
}

func TestEachTargetTakesEveryCase(t *testing.T) {
	for _, target := range targets.All() {
		table := target.Table()
		trials, err := Exam(target).Trials(table.Execution.Features)
		if err != nil {
			t.Fatal(err)
		}
		portable, probed := 0, feature.Set(0)
		for _, trial := range trials {
			probed |= trial.Probes
			if trial.Probes == 0 {
				portable += len(trial.Cases)
			}
		}
		if portable != len(allCases(t)) || probed != table.Execution.Features {
			t.Errorf("%s takes %d of %d cases, and probes %q of %q", table.Name, portable, len(allCases(t)), probed, table.Execution.Features)
		}
	}
}

// BenchmarkTrials is what each Open pays to find a remembered verdict.
func BenchmarkTrials(b *testing.B) {
	for _, target := range targets.All() {
		b.Run(target.Table().Name, func(b *testing.B) {
			for b.Loop() {
				if _, err := Exam(target).Trials(target.Table().Execution.Features); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
