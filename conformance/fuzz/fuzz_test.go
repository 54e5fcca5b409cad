package fuzz

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/internal/testkit/skip"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/lower/write"
)

func mustRun(t *testing.T, target lower.Target, options Options) *Report {
	t.Helper()
	report, err := Run(t.Context(), []lower.Target{target}, options)
	skip.IfMissing(t, err)
	return report
}

func TestTargetsAgree(t *testing.T) {
	const programs = 34
	for _, target := range targets.All() {
		t.Run(target.Table().Name, func(t *testing.T) {
			report := mustRun(t, target, Options{Seed: 1, Programs: programs, Pack: 16})
			if tally := report.Targets[0]; !report.Passed() || tally.Programs != programs || tally.Kernels != 4 {
				t.Errorf("%v", report)
			}
		})
	}
}

// planted is a target with one more pass, which is wrong.
type planted struct {
	lower.Target
	pass func(in *lir.Instr)
}

func (p planted) Emit(kernel *write.Kernel) []byte {
	lir.Walk(kernel.Body, p.pass)
	return p.Target.Emit(kernel)
}

func TestPlantedFaultsAreFoundAndReduced(t *testing.T) {
	for name, test := range map[string]struct {
		pass func(in *lir.Instr)
		want Kind
	}{
		"a rewrite takes x % 2^k for x & 2^k": {want: Mismatch, pass: func(in *lir.Instr) {
			if in.Form == form.ModU32 && in.Args[1].Op == lir.Const && in.Args[1].N&(in.Args[1].N-1) == 0 {
				in.Form, in.Bare = form.BitAndU32, false
			}
		}},
		"a loop's last assignment is taken for dead": {want: Mismatch, pass: func(in *lir.Instr) {
			if last := len(in.Body) - 1; in.Op == lir.Loop && last >= 0 && in.Body[last].Op == lir.Assign {
				in.Body = in.Body[:last]
			}
		}},
		"an operand is of the wrong class": {want: Rejected, pass: func(in *lir.Instr) {
			if in.Form == form.SelectU32 && in.Args[0].Op != lir.Const {
				in.Args[1] = in.Args[0]
			}
		}},
		"a pass panics": {want: LoweringFailed, pass: func(in *lir.Instr) {
			if in.Op == lir.Loop && in.Holds(lir.Atomic) {
				panic("planted")
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			target := planted{targets.Find("wgsl"), test.pass}
			report := mustRun(t, target, Options{Seed: 1, Programs: 400, Pack: 3, Jobs: 1, MaxFailures: 1, Folder: t.TempDir()})
			if report.Passed() {
				t.Fatalf("the fault was not found:\n%v", report)
			}
			failure := report.Failures[0]
			if failure.Kind != test.want || failure.Statements > 5 || !strings.Contains(report.String(), "isobyte compare ") {
				t.Errorf("want %q in at most 5 statements, got %d:\n%v", test.want, failure.Statements, report)
			}
			checkSaved(t, failure)
		})
	}
}

func checkSaved(t *testing.T, failure *Failure) {
	source, err := os.ReadFile(failure.File)
	if err != nil {
		t.Fatal(err)
	}
	p, err := text.Parse(failure.File, source)
	if err != nil {
		t.Fatal(err)
	}
	if err := ir.Validate(p); err != nil {
		t.Error(err)
	}
	if slices.Contains(failure.Command, "--portable") != (failure.Features == 0) {
		t.Errorf("the kernel had the features %q, but the command is %q", failure.Features, failure.Command)
	}
	for _, buffer := range p.Buffers {
		given := slices.ContainsFunc(failure.Command, func(word string) bool { return strings.HasPrefix(word, buffer.Name+"=") })
		if given != buffer.Access.Host() {
			t.Errorf("the command is wrong about buffer %s: %q", buffer.Name, failure.Command)
		}
	}
}

func TestShardsSplitTheCampaign(t *testing.T) {
	for _, programs := range []int{1, 2, 5, 6, 7, 100} {
		total, seen := 0, map[int]bool{}
		for shard := 1; shard <= 3; shard++ {
			for number, size := range (&Options{Programs: programs, Pack: 4, Shard: shard, Shards: 3}).kernels {
				if total += size; seen[number] || size < 1 {
					t.Errorf("kernel %d of %d programs comes twice, or is empty", number, size)
				}
				seen[number] = true
			}
		}
		if total != programs {
			t.Errorf("the shards hold %d programs of %d", total, programs)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, options := range []Options{{Shard: 3, Shards: 2}, {Shards: 2}, {Pack: MaxPack + 1}, {Programs: -1}, {Setup: "none such"}} {
		if _, err := Run(t.Context(), targets.All(), options); err == nil || !strings.Contains(err.Error(), "Fix:") {
			t.Errorf("%+v gives %v", options, err)
		}
	}
}

func TestCommandIsQuotedForAShell(t *testing.T) {
	if got, want := shellLine([]string{"isobyte", "a=b/c.bin", "it's $HOME"}), `isobyte a=b/c.bin 'it'\''s $HOME'`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestASubjectStaysOnItsDriver(t *testing.T) {
	s, err := openSubject(t.Context(), targets.Find("wasm"), &Options{}, 1)
	if err != nil {
		t.Fatal(err)
	}
	defer s.close()
	s.tally.Driver = "a GPU that is now full"
	_, err = s.execute(t.Context(), nil, nil)
	if err == nil || !strings.Contains(err.Error(), "began on a GPU that is now full, but its next device opened on wazero") {
		t.Errorf("got %v", err)
	}
}
