package lower

import (
	"slices"

	"github.com/isobyte/isobyte/internal/generated/request"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/ir"
)

// Remark says how a loop of the program runs, or the code outside its loops. Its text is for reading, and
// may change in any release.
type Remark struct {
	Pos ir.Pos
	// Loop is false for the code outside the loops.
	Loop bool
	// Scalar says that it runs for one invocation and one pass at a time. Text then says why.
	Scalar bool
	Text   string
}

// Vectorizes reports whether the passes shape a target's code for vectors, and so give Result.Remarks.
func Vectorizes(table *Table, options Options) bool {
	return slices.Contains(Stages(table, options), string(request.Gangs))
}

var verdictTexts = map[lir.Verdict]string{
	lir.AcrossInvocations:    "runs on vectors, across invocations",
	lir.InGangs:              "runs on vectors, across invocations and under masks",
	lir.AlongRow:             "runs on vectors, along the row that each invocation walks",
	lir.Unrolled:             "is unrolled, and runs as the code around it does",
	lir.OncePerWorkgroup:     "runs once for the whole workgroup",
	lir.Interleaved:          "is left to the compiler, which may vectorize it: it mostly moves elements that lie a few words apart",
	lir.OneInvocation:        "only one invocation runs it",
	lir.TooFewInvocations:    "a workgroup has too few invocations on x to fill a vector",
	lir.TooLittleWork:        "it does too little to repay the masks",
	lir.TooLarge:             "the code around it is too long, or nested too deeply",
	lir.ScatteredAccesses:    "most of its time goes to loads or stores that are scattered in memory",
	lir.ScalarOperator:       "most of its time goes to operators that vector units lack, such as popcount and 64-bit division",
	lir.Atomics:              "most of its time goes to atomics",
	lir.WaitsOnAtomic:        "a loop uses the result of an atomic, and so may wait for another invocation",
	lir.InnerLoop:            "most of its time goes to a loop within it that each invocation runs alone",
	lir.ReturnsBeforeBarrier: "invocations may return in it while others go on to a barrier",
}

// remarksOn lists each verdict on a place once, in the order of the program.
func remarksOn(k *lir.Kernel) (remarks []Remark) {
	seen := map[Remark]bool{}
	for number, loop := range k.SourceLoops {
		remark := Remark{Pos: loop.At, Loop: number != lir.WholeKernel, Scalar: loop.Verdict.IsScalar(), Text: verdictTexts[loop.Verdict]}
		if loop.Verdict != 0 && !seen[remark] {
			seen[remark], remarks = true, append(remarks, remark)
		}
	}
	return remarks
}
