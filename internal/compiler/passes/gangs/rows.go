package gangs

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// stepsByPass gives how much each value within a loop grows from one pass to the next.
func (s *survey) stepsByPass(loop *lir.Instr) map[*lir.Instr]int64 {
	steps := map[*lir.Instr]int64{loop: 1}
	lir.Walk(loop.Body, func(in *lir.Instr) {
		steps[in] = irregular
		if in.Op == lir.Pure {
			steps[in] = stepOf(in, func(arg *lir.Instr) int64 { return steps[arg] })
		} else if in.Op == lir.Var && s.countsByOne(in, loop) {
			steps[in] = 1
		}
	})
	return steps
}

func (s *survey) countsByOne(read, loop *lir.Instr) bool {
	counted := s.inductionOf(read)
	return counted != nil && counted.loop == loop && counted.change.IsConst(1)
}

// farStep divides the distances in elements at which rows crowd into few sets of a cache.
const farStep = 128

// costOfRows gives what a gang loses where each invocation walks a row of its own.
func (s *survey) costOfRows(loop *lir.Instr, steps map[*lir.Instr]int64) (total cost) {
	lir.Walk(loop.Body, func(in *lir.Instr) {
		switch {
		case !in.IsMemory() || steps[in.Args[0]] != 1 || s.isContiguous(in):
		case s.of(in.Args[0]).step%farStep == 0:
			// That includes an irregular step.
			total = total.plus(farRow)
		default:
			total = total.plus(nearRow)
		}
	})
	return total
}

// runsAlongRow reports whether each invocation walks memory of its own in a loop that compilers vectorize
// as it stands: it makes all its passes, its accesses are contiguous from one to the next, and all that it
// carries between them is totals whose order does not matter.
func (s *survey) runsAlongRow(loop *lir.Instr, steps map[*lir.Instr]int64) bool {
	if loop.Op != lir.Loop {
		return false
	}
	fits, ownRow := true, false
	lir.Walk(loop.Body, func(in *lir.Instr) {
		switch {
		case in.IsLoop(), in.Op == lir.Exit, in.Op == lir.Atomic, isVariableDivision(in), isScalarOnly(in.Form):
			fits = false
		case in.IsMemory():
			step := steps[in.Args[0]]
			fits = fits && (step == 1 || step == 0 && in.Op == lir.Load)
			ownRow = ownRow || step == 1 && (!s.isContiguous(in) || s.kernel.Invocations() < narrowest)
		case in.Op == lir.Assign:
			fits = fits && (s.isWithin(in.Args[0], loop) || addsToTotal(in.Args[1], in.Args[0]) || keepsExtreme(s.of(in).parent))
		}
	})
	return fits && ownRow
}

var inAnyOrder = []form.ID{
	form.AddU32, form.AddU64, form.BitAndU32, form.BitAndU64, form.BitOrU32, form.BitOrU64, form.BitXorU32, form.BitXorU64,
	form.MinU32, form.MinI32, form.MinU64, form.MaxU32, form.MaxI32, form.MaxU64,
}

// addsToTotal reports whether a value joins a variable with something by an operator that any order suits.
func addsToTotal(value, variable *lir.Instr) bool {
	isTotal := func(arg *lir.Instr) bool { return arg.Op == lir.Var && arg.Args[0] == variable }
	return slices.Contains(inAnyOrder, value.Form) &&
		(slices.ContainsFunc(value.Args, isTotal) || value.Args[0].Form == value.Form && addsToTotal(value.Args[0], variable))
}

// keepsExtreme reports whether a nest is a minimum or maximum of integers, spelled `if x > most { most = x }`.
func keepsExtreme(nest *lir.Instr) bool {
	if nest.Op != lir.If || len(nest.Body) != 1 || len(nest.Else) > 0 {
		return false
	}
	cond, variable, value := nest.Args[0], nest.Body[0].Args[0], nest.Body[0].Args[1]
	orders := []form.ID{form.LtU32, form.LeU32, form.GtU32, form.GeU32, form.LtI32, form.LeI32, form.GtI32, form.GeI32}
	return slices.Contains(orders, cond.Form) && slices.Contains(cond.Args, value) &&
		slices.ContainsFunc(cond.Args, func(arg *lir.Instr) bool { return arg.Op == lir.Var && arg.Args[0] == variable })
}
