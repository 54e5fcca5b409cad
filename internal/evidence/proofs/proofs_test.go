package proofs

import (
	"slices"
	"strings"
	"testing"
)

func sample() *Record {
	return &Record{Format: Format, Targets: map[string]Entry{
		"acme": {Proven: Statements{"Add.U32": "a", "Sub.U32": "b"}, Unproven: map[string]string{"Div.U32": "no model"}},
	}}
}

func TestVerdicts(t *testing.T) {
	now := Statements{"Add.U32": "a", "Sub.U32": "changed", "Div.U32": "c", "Mul.U32": "d"}
	if got := sample().Verdict("acme", "Add.U32", now); got != (Verdict{Proven: true}) {
		t.Errorf("got %+v", got)
	}
	if got := sample().Verdict("other", "Add.U32", now); got.Proven {
		t.Error("one target's proof counts for another")
	}
	for label, want := range map[string]string{"Sub.U32": "has changed", "Div.U32": "no model", "Mul.U32": "on record", "Barrier": "left to tests"} {
		if got := sample().Verdict("acme", label, now); got.Proven || !strings.Contains(got.Reason, want) {
			t.Errorf("%s: got %+v, want %q", label, got, want)
		}
	}
}

func TestForgedVerdictDiffers(t *testing.T) {
	forged := sample()
	forged.Targets["acme"].Proven["Div.U32"] = "c"
	if got := forged.Differences(sample()); !slices.Equal(got, []string{"acme"}) || sample().Differences(sample()) != nil {
		t.Errorf("got %v", got)
	}
}
