// Package versioning gives a piece of code a second body without guards, and one check that picks it.
//
// The piece is the whole kernel or one loop. Before it starts, the check computes the least and the
// greatest value of each index in it, from what does not change meanwhile, and compares them with the
// buffers' lengths. The bounds never lean on a condition within the piece, so a wrong guess about
// what is likely costs only speed: the check fails, and the original code runs.
package versioning

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// largest is the most instructions that are copied: compilers slow down faster than code grows.
	largest = 20_000
	// mostChanges bounds a plan for the same reason: each change adds to one long check, and to one
	// loop that the compiler will try to vectorize.
	mostChanges = 512
	// fewestPasses is the shortest loop that repays a check.
	fewestPasses = 8
)

// Workgroups versions the kernel, with a check that is the same for all invocations of a workgroup.
// With wide, indexes that cannot wrap are computed in 64 bits. It reports whether the kernel changed.
func Workgroups(k *lir.Kernel, wide bool) bool {
	v := newVersioner(k, wide)
	v.decides = true
	k.Body = v.version(k.Body)
	return v.changed
}

// Loops versions each innermost counted loop, apart from those in the rare body of an earlier check.
func Loops(k *lir.Kernel, wide bool) bool {
	v := newVersioner(k, wide)
	k.Body = v.loops(k.Body)
	return v.changed
}

type versioner struct {
	bounder
	wide, decides, changed bool
	// check is true when all that the plan assumes holds.
	check *lir.Instr
	// plan holds the changes that make the fast body, and pays is set once one of them is worth a copy.
	plan map[*lir.Instr]change
	pays bool
}

// change is what becomes of an instruction in the fast body.
type change uint8

const (
	isTrue change = iota + 1
	isFalse
	isInBounds
	isFixed
)

func newVersioner(k *lir.Kernel, wide bool) *versioner {
	return &versioner{bounder: bounder{Builder: lir.Builder{Kernel: k}, facts: make([]fact, k.Count())}, wide: wide && !k.Split()}
}

func (v *versioner) loops(block []*lir.Instr) []*lir.Instr {
	if !slices.ContainsFunc(block, (*lir.Instr).IsNest) {
		return block
	}
	var result []*lir.Instr
	for _, in := range block {
		if isLongLeaf(in) {
			result = append(result, v.version([]*lir.Instr{in})...)
			continue
		}
		in.Body = v.loops(in.Body)
		if !in.Versioned {
			in.Else = v.loops(in.Else)
		}
		result = append(result, in)
	}
	return result
}

func isLongLeaf(in *lir.Instr) bool {
	return in.Op == lir.Loop && (in.Args[1].Op != lir.Const || in.Args[1].N >= fewestPasses) &&
		!slices.ContainsFunc(in.Body, func(inner *lir.Instr) bool {
			return inner.Holds(lir.Loop) || inner.Holds(lir.Forever) || inner.Holds(lir.Barrier)
		})
}

// version gives the code that stands for a piece.
func (v *versioner) version(piece []*lir.Instr) []*lir.Instr {
	size := v.enter(piece)
	if size > largest {
		return piece
	}
	v.Block = nil
	v.check = v.Truth(true)
	v.plan = map[*lir.Instr]change{}
	v.pays = false
	lir.Walk(piece, v.consider)
	if !v.pays || len(v.plan) > mostChanges || v.Rejected != form.None {
		v.Rejected = form.None // A target that lacks an operator of the check does without the fast body.
		return piece
	}
	v.changed = true
	if v.check.IsConst(1) {
		return append(v.Block, v.apply(piece)...)
	}
	choice := v.Emit(lir.If, lir.Void, v.check)
	choice.Versioned = true
	choice.Else = v.clone(piece)
	choice.Body = v.apply(piece)
	return v.Block
}

func (v *versioner) consider(in *lir.Instr) {
	switch {
	case in.IsMemory() && in.Args[0].Class == lir.Word:
		v.considerAccess(in)
	case in.Op == lir.If && v.decides && len(in.Else) == 0 && len(in.Body) > 0:
		v.considerCondition(in.Args[0], in.Body[0].Op != lir.Return, in.Body[0].Op == lir.Return, conditionDepth)
	case in.Op == lir.Loop && v.decides:
		v.considerCount(in.Args[1])
	}
}

// assume adds a change to the plan, unless the condition that it needs is known to be false.
func (v *versioner) assume(condition, in *lir.Instr, becomes change, pays bool) {
	if !condition.IsConst(0) && v.plan[in] == 0 {
		v.check = v.both(v.check, condition)
		v.plan[in] = becomes
		v.pays = v.pays || pays
	}
}

func (v *versioner) considerAccess(in *lir.Instr) {
	index := in.Args[0]
	widens := v.wide && v.isSum(index)
	if in.Bare && !widens {
		return
	}
	if b := v.boundOf(index, boundDepth); b == nil {
		return
	} else if in.Bare {
		v.assume(b.holds, in, isInBounds, true)
	} else if v.isInvariant(in.Length()) {
		v.assume(v.both(b.holds, v.fold(form.LtU32, b.hi, v.hoist(in.Length()))), in, isInBounds, !v.isInvariant(index))
	}
}

// clone copies a block. Operands from outside it stay as they are.
func (v *versioner) clone(block []*lir.Instr) []*lir.Instr {
	copies := make([]*lir.Instr, len(block))
	for i, in := range block {
		copied := v.Copy(in)
		for n, arg := range in.Args {
			if v.isInside(arg) {
				copied.Args[n] = v.facts[arg.ID].clone
			}
		}
		copies[i] = copied
		v.facts[in.ID].clone = copied
		if in.IsNest() {
			copied.Body, copied.Else = v.clone(in.Body), v.clone(in.Else)
		}
	}
	return copies
}

// apply carries out the plan.
func (v *versioner) apply(block []*lir.Instr) []*lir.Instr {
	return v.Nest(func() {
		for _, in := range block {
			for i, arg := range in.Args {
				switch v.plan[arg] {
				case isTrue, isFalse:
					in.Args[i] = v.Truth(v.plan[arg] == isTrue)
				case isFixed:
					in.Args[i] = v.facts[arg.ID].bound.lo
				}
			}
			if in.IsNest() {
				in.Body, in.Else = v.apply(in.Body), v.apply(in.Else)
			} else if v.plan[in] == isInBounds {
				v.unguard(in)
			}
			v.Add(in)
		}
	})
}

func (v *versioner) unguard(access *lir.Instr) {
	if !access.Bare {
		access.DropGuard()
	}
	if v.wide && v.isSum(access.Args[0]) {
		budget := widenLimit
		access.Args[0] = v.widen(access.Args[0], &budget)
	}
}

// widenLimit is the most operations of one index that are done in 64 bits.
const widenLimit = 12

// widen computes a value that has a bound in 64 bits. A compiler then need not fear that it wraps,
// and can see that neighbouring passes of a loop touch neighbouring elements.
func (v *versioner) widen(in *lir.Instr, budget *int) *lir.Instr {
	*budget--
	if *budget < 0 || !v.isSum(in) {
		return v.Apply(form.CastU32U64, in)
	}
	op, a, b := v.asSum(in)
	return v.Apply(operators.Widened(op), v.widen(a, budget), v.widen(b, budget))
}
