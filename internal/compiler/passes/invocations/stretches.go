package invocations

import (
	"slices"

	"github.com/isobyte/isobyte/internal/lir"
)

// A stretch gets loops of its own only with this many operations, and this many for each value that it hands on.
const (
	longStretch      = 32
	workPerKeptValue = 2
)

// stretches cuts code around each long stretch of computing that stands next to loops or atomics, such as
// a rare slow path. In one loop over the invocations, those would keep the stretch scalar too.
func (c *cutter) stretches(code []*lir.Instr) (parts [][]*lir.Instr) {
	if c.steps == nil || !slices.ContainsFunc(code, isSerial) {
		return [][]*lir.Instr{code}
	}
	lastUse := map[*lir.Instr]int{}
	for i := range code {
		lir.Walk(code[i:i+1], func(in *lir.Instr) {
			for _, arg := range in.Args {
				lastUse[arg] = i
			}
		})
	}
	done := 0
	for from, to := 0, 0; from < len(code); from = to + 1 {
		for to = from; to < len(code) && !isSerial(code[to]); {
			to++
		}
		if c.paysAlone(code[from:to], func(in *lir.Instr) bool { return lastUse[in] >= to }) {
			parts = append(parts, code[done:from:from], code[from:to:to])
			done = to
		}
	}
	return append(parts, code[done:])
}

// isSerial reports whether an instruction is or holds what no vectorizer takes.
func isSerial(in *lir.Instr) bool {
	return in.IsLoop() || in.Op == lir.Atomic || slices.ContainsFunc(in.Body, isSerial) || slices.ContainsFunc(in.Else, isSerial)
}

func (c *cutter) paysAlone(stretch []*lir.Instr, isUsedLater func(*lir.Instr) bool) bool {
	work, kept, scattered, vectors := 0, 0, 0, true
	lir.Walk(stretch, func(in *lir.Instr) {
		vectors = vectors && !isScalarOnly(in)
		if in.Op == lir.Pure {
			work++
		} else if c.isScattered(in) {
			scattered++
		}
		if isUsedLater(in) {
			kept++
		}
	})
	return vectors && work >= max(longStretch, workPerKeptValue*kept, heavyWork*scattered)
}
