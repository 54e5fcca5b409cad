package proofs

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/isobyte/isobyte/lower"
)

func sample() *Record {
	return &Record{Format: Format, SpecDigest: builtInDigest(), Targets: map[string]Entry{
		"acme": {TableDigest: "d1", Proven: "Add.U32 Cast.U32.Bool", Unproven: map[string]string{"Div.U32": "no model"}},
	}}
}

func TestVerdicts(t *testing.T) {
	target := sample().Of(&lower.Table{Name: "acme", Digest: "d1"})
	for form, want := range map[string]Verdict{"Add.U32": {Proven: true}, "Div.U32": {Reason: "no model"}, "Cast.U32": {Reason: "left to tests"}} {
		if got := target.Form(form); got != want {
			t.Errorf("%s: got %+v, want %+v", form, got, want)
		}
	}
}

func TestStaleRecordCountsForNothing(t *testing.T) {
	for name, spoil := range map[string]func(*Record){
		"format": func(r *Record) { r.Format++ },
		"spec":   func(r *Record) { r.SpecDigest = "other" },
		"absent": func(r *Record) { clear(r.Targets) },
		"table":  func(r *Record) { r.Targets["acme"] = Entry{TableDigest: "d0", Proven: "Add.U32"} },
	} {
		record := sample()
		spoil(record)
		if got := record.Of(&lower.Table{Name: "acme", Digest: "d1"}).Form("Add.U32"); got.Proven || got.Reason == "" || len(record.Differences(sample())) == 0 {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestForgedVerdictDiffers(t *testing.T) {
	forged := sample()
	forged.Targets["acme"] = Entry{TableDigest: "d1", Proven: "Add.U32 Cast.U32.Bool Div.U32"}
	if got := forged.Differences(sample()); !slices.Equal(got, []string{"acme"}) || sample().Differences(sample()) != nil {
		t.Errorf("got %v", got)
	}
}

func TestDigestCoversAllButTargets(t *testing.T) {
	for name, counts := range map[string]bool{"1.0/operators.yaml": true, "lowered.yaml": true, "models/c.yaml": true, "targets/c.yaml": false} {
		if differs := Digest(fstest.MapFS{name: {Data: []byte("a")}}) != Digest(fstest.MapFS{name: {Data: []byte("b")}}); differs != counts {
			t.Errorf("%s counts: %v", name, differs)
		}
	}
}
