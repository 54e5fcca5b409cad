package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/base/kind"
)

func TestEveryTextHasAMutant(t *testing.T) {
	tree, err := loadTree("../..")
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range tree.subjects {
		mutated, names := map[string]bool{}, map[string]bool{}
		for _, m := range tree.mutantsOf(s) {
			if names[m.Name] || m.before == m.after {
				t.Errorf("%s: %q is doubled, or changes nothing", s.Name, m.Name)
			}
			names[m.Name] = true
			for _, name := range m.Forms {
				mutated[name] = true
			}
		}
		for _, f := range s.Forms {
			if f.Support == kind.Native && !mutated[f.Name] {
				t.Errorf("%s: %s has no mutant", s.Name, f.Name)
			}
		}
	}
}

func TestMutantReachesItsLowererAndIsUndone(t *testing.T) {
	tree, err := loadTree("../..")
	if err != nil {
		t.Fatal(err)
	}
	mutants, err := pick(tree, options{targets: "wgsl", match: "^Popcount.U32: as |^helper iso_mod: `%`|^Div.U32: no guard"})
	if err != nil || len(mutants) != 3 {
		t.Fatalf("got %d mutants: %v", len(mutants), err)
	}
	_, merged, err := tree.merge(mutants[0].subject, mutants)
	if err != nil || slices.ContainsFunc(mutants, func(m *mutant) bool { return m.Refused }) {
		t.Fatal("a mutant was refused", err)
	}
	for _, once := range []string{"a / max(b, 1u); }", "if Mutant == 2 ", "if Mutant == 3 "} {
		if count := strings.Count(string(merged), once); count != 1 {
			t.Errorf("%q stands %d times", once, count)
		}
	}
}
