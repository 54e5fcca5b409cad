package conformance_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/conformance/internal/sample"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/internal/lir/lirtext"
	"github.com/isobyte/isobyte/lower"
)

// This needs no driver, so it also covers the targets that cannot run here.
func TestEveryStageOfRandomProgramsVerifies(t *testing.T) {
	for _, target := range targets.All() {
		table := target.Table()
		surface := sample.SurfaceOf(table.Claims, table.Rows)
		for number := range uint64(60) {
			p := sample.Generate(&surface, 5, number, 2).Program
			options := lower.Options{Verify: true, NoOptimize: number%4 == 0}
			if number < 4 {
				options.DumpAfter = lower.AllStages
			}
			lowered, err := lower.Lower(p, target, options)
			if err != nil {
				t.Fatalf("%s, program %d: %v", table.Name, number, err)
			}
			for _, dump := range lowered.Dumps {
				checkDumpReadsBack(t, dump)
			}
		}
	}
}

func checkDumpReadsBack(t *testing.T, dump lower.Dump) {
	t.Helper()
	var code lir.Code
	if err := lirtext.Parse(dump.Text, &code); err != nil {
		t.Fatalf("after %s: %v\n%s", dump.Stage, err, dump.Text)
	}
	if fault := code.Verify(); fault != nil {
		t.Fatalf("after %s, what was read back is broken: %s\n%s", dump.Stage, fault.Problem, dump.Text)
	}
	if diff := cmp.Diff(dump.Text, lirtext.Print(&code)); diff != "" {
		t.Fatalf("after %s (-printed +read back):\n%s", dump.Stage, diff)
	}
}
