package gangs

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// cost guesses the time that one invocation takes for some code, alone and as a lane of a gang. The unit
// is a simple scalar operation. The figures are rough ones for a processor with vectors of eight words.
type cost struct{ alone, inGang float64 }

var (
	simple      = cost{1, 0.17}
	wide        = cost{1, 0.5}
	shared      = cost{0.5, 0.03}
	division    = cost{20, 3}
	floatRoot   = cost{12, 1.8}
	scalarOnly  = cost{2, 5}
	longDivide  = cost{30, 34}
	gather      = cost{2, 5}
	scatter     = cost{2, 10}
	atomic      = cost{20, 24}
	branch      = cost{6, 0.5}
	leave       = cost{2, 0.5}
	passOfGangs = cost{2, 1}
	// Alone, an invocation streams through its row. The rows of a gang may all fall in one set of the cache.
	nearRow, farRow = cost{0, 2}, cost{0, 20}
)

const (
	// usualPasses stands for the length of a loop that is not known.
	usualPasses = 16
	// worthwhile is the greatest share of its time that code may still take in a gang, since guesses err.
	worthwhile = 0.8
	// From the first of these times in a gang, an arm is skipped when no lane takes it. From the second,
	// a few lanes take it one by one.
	shortArm, longArm = 2.5, 10
)

func (c cost) plus(other cost) cost { return cost{c.alone + other.alone, c.inGang + other.inGang} }

// times rounds each product, so that no machine fuses it with a sum and then lowers differently.
func (c cost) times(n float64) cost { return cost{float64(c.alone * n), float64(c.inGang * n)} }

func (c cost) pays() bool { return c.inGang < worthwhile*c.alone }

// few gives the most lanes of a gang that get through some code sooner one by one.
func (c cost) few(size uint32) uint32 {
	return uint32(float64(size) * min(c.inGang/max(c.alone, 1), 0.5))
}

func (s *survey) costOf(block []*lir.Instr) (total cost) {
	for _, in := range block {
		switch {
		case in.IsLoop():
			total = total.plus(s.costOfLoop(in))
		case in.Op == lir.If:
			total = total.plus(s.costOfIf(in))
		default:
			total = total.plus(s.costOfOne(in))
		}
	}
	return total
}

func (s *survey) costOfOne(in *lir.Instr) cost {
	f := s.of(in)
	switch {
	case in.Op == lir.Var || in.Op == lir.Let:
		return cost{}
	case in.Op == lir.Assign:
		return cost{0, simple.inGang}
	case in.Op == lir.Atomic && s.addsUp(in):
		return cost{atomic.alone, 1}
	case in.Op == lir.Atomic:
		return atomic
	case f.uniform || in.Op == lir.Pure && f.step != irregular:
		return shared
	case in.Op == lir.Load && !s.isContiguous(in):
		return gather
	case in.Op == lir.Store && !s.isContiguous(in):
		return scatter
	case isVariableDivision(in) && s.kernel.Native(form.Quotient):
		return division
	case in.Form == form.DivF32 || in.Form == form.SqrtF32:
		return floatRoot
	case isVariableDivision(in), in.Form == form.DivU64, in.Form == form.ModU64:
		return longDivide
	case isScalarOnly(in.Form):
		return scalarOnly
	case in.Class == lir.Wide:
		return wide
	}
	return simple
}

// isContiguous reports whether the lanes of an access touch neighbouring registers, or load the same one.
func (s *survey) isContiguous(in *lir.Instr) bool {
	step := s.of(in.Args[0]).step
	return !in.Buffer.Element.IsPacked() && (step == 1 || step == 0 && in.Op == lir.Load)
}

// addsUp reports whether a gang can make one atomic addition for all its lanes.
func (s *survey) addsUp(in *lir.Instr) bool {
	return in.Form == form.AtomicAddReadWrite && !s.of(in).used && s.of(in.Args[0]).uniform
}

func isVariableDivision(in *lir.Instr) bool {
	_, divides := divisions[in.Form]
	return divides && in.Args[1].Op != lir.Const
}

// isScalarOnly reports whether common vector units lack an operator.
func isScalarOnly(op form.ID) bool {
	return slices.Contains([]form.ID{
		form.DivU64, form.ModU64, form.MulHighU64, form.CastU64F32, form.CastF32U64,
		form.PopcountU32, form.PopcountU64, form.ClzU32, form.ClzU64, form.CtzU32, form.CtzU64,
	}, op)
}

func (s *survey) costOfIf(in *lir.Instr) cost {
	f := s.of(in)
	f.body, f.otherwise = s.costOf(in.Body), s.costOf(in.Else)
	both := f.body.plus(f.otherwise)
	switch cond := in.Args[0]; {
	case s.of(cond).uniform:
		return both.times(0.5).plus(shared)
	case leavesLoop(in.Body) || leavesLoop(in.Else):
		return both.plus(leave)
	case s.picksOneLane(cond) && len(in.Else) == 0:
		f.serial = lir.OneInvocation
		return cost{both.alone, both.alone}.times(1.0 / widestDiverging).plus(cost{1, 2})
	case len(in.Body) > 0 && len(in.Else) > 0:
		both.alone /= 2
	}
	return both.plus(branch)
}

func (s *survey) picksOneLane(cond *lir.Instr) bool {
	return cond.Form == form.EqU32 && s.of(cond.Args[0]).step == 1 && s.of(cond.Args[1]).uniform
}

// leavesLoop reports whether a block has an Exit from a loop around it.
func leavesLoop(block []*lir.Instr) bool {
	return slices.ContainsFunc(block, func(in *lir.Instr) bool {
		return in.Op == lir.Exit || in.Op == lir.If && (leavesLoop(in.Body) || leavesLoop(in.Else))
	})
}

func (s *survey) costOfLoop(in *lir.Instr) cost {
	f := s.of(in)
	f.body = s.costOf(in.Body)
	if runsOnce(in) {
		return f.body
	}
	steps := s.stepsByPass(in)
	f.body = f.body.plus(passOfGangs).plus(s.costOfRows(in, steps))
	passes := float64(usualPasses)
	if in.Op == lir.Loop && in.Args[0].Op == lir.Const && in.Args[1].Op == lir.Const && !f.diverges {
		passes = float64(in.Args[1].N - in.Args[0].N)
	}
	switch {
	case s.runsAlongRow(in, steps):
		f.serial = lir.AlongRow
	case !f.body.pays():
		f.serial = s.obstacleIn(in.Body)
	default:
		total := f.body.times(passes)
		if f.diverges {
			total.alone += branch.alone
		}
		return total
	}
	return cost{f.body.alone, f.body.alone}.times(passes).plus(cost{0, gather.inGang})
}

// obstacleIn names what a gang would lose most time on.
func (s *survey) obstacleIn(block []*lir.Instr) lir.Verdict {
	worst, loss, straight := lir.TooLittleWork, 0.0, !holds(block, (*lir.Instr).IsNest)
	lir.Walk(block, func(in *lir.Instr) {
		c, obstacle := s.costOfOne(in), lir.ScalarOperator
		switch {
		case in.IsLoop() && s.of(in).serial != 0:
			c, obstacle = s.of(in).body.times(usualPasses), lir.InnerLoop
		case in.Op == lir.Atomic:
			obstacle = lir.Atomics
		case in.IsMemory() && s.of(in.Args[0]).step > 0 && s.of(in.Args[0]).step <= 4 && straight:
			obstacle = lir.Interleaved
		case in.IsMemory():
			obstacle = lir.ScatteredAccesses
		}
		if c.inGang > max(loss, c.alone) || obstacle == lir.InnerLoop {
			worst, loss = obstacle, c.inGang
		}
	})
	return worst
}
