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
	// largestFrequent is the largest second body that later passes spend more code on.
	largestFrequent = 500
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
	// changes counts those that make the fast body, and guesses those that the outermost workgroups will miss.
	changes, guesses int
	// pays is set once a change is worth a copy.
	pays bool
}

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
		if !in.Versioned || in.Frequent {
			in.Else = v.loops(in.Else)
		}
		result = append(result, in)
	}
	return result
}

func isLongLeaf(in *lir.Instr) bool {
	return in.Op == lir.Loop && (in.Args[1].Op != lir.Const || in.Args[1].N >= fewestPasses) &&
		!slices.ContainsFunc(in.Body, func(inner *lir.Instr) bool { return holdsLoop(inner) || inner.Holds(lir.Barrier) })
}

func holdsLoop(in *lir.Instr) bool { return in.Holds(lir.Loop) || in.Holds(lir.Forever) }

// version gives the code that stands for a piece.
func (v *versioner) version(piece []*lir.Instr) []*lir.Instr {
	size := v.enter(piece)
	if size > largest {
		return piece
	}
	v.Block = nil
	v.check = v.Truth(true)
	v.changes, v.guesses, v.pays = 0, 0, false
	if v.decides {
		v.markSteering(piece)
	}
	lir.Walk(piece, v.consider)
	if !v.pays || v.changes > mostChanges || v.Rejected != form.None {
		v.Rejected = form.None // A target that lacks an operator of the check does without the fast body.
		return piece
	}
	v.changed = true
	if v.check.IsConst(1) {
		return append(v.Block, v.apply(piece)...)
	}
	choice := v.Emit(lir.If, lir.Void, v.check)
	choice.Versioned = true
	// One test is for the end of the data. More are for its edges, and a loop's bounds may be too loose.
	choice.Frequent = v.decides && size <= largestFrequent && (v.guesses > 1 || slices.ContainsFunc(piece, holdsLoop))
	choice.Else = v.Clone(piece, map[*lir.Instr]*lir.Instr{})
	choice.Body = v.apply(piece)
	return v.Block
}

func (v *versioner) consider(in *lir.Instr) {
	switch {
	case in.IsMemory() && in.Args[0].Class == lir.Word:
		v.considerAccess(in)
	case !v.decides || v.isInvariant(in):
		return
	case in.Op == lir.If && len(in.Body) > 0:
		v.considerCondition(in.Args[0], hintOf(in), conditionDepth)
	case in.Op == lir.Loop:
		v.considerCount(in.Args[1])
	case in.Form == form.SelectU32 && v.facts[in.ID].steers:
		v.considerSelect(in)
	case in.Op == lir.Pure:
		v.considerEdge(in)
	}
	v.facts[in.ID].spread = v.spread(in)
}

// assume adds a condition to the check for the sake of one change, unless it is known to be false.
func (v *versioner) assume(condition *lir.Instr, pays bool) (assumed bool) {
	if condition.IsConst(0) {
		return false
	}
	v.check = v.both(v.check, condition)
	v.changes++
	v.pays = v.pays || pays
	return true
}

// settle plans to replace a value by one that it equals under a condition.
func (v *versioner) settle(condition, in, by *lir.Instr) {
	if v.assume(condition, true) {
		v.facts[in.ID].standIn = by
		v.guesses++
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
		v.facts[in.ID].inBounds = v.assume(b.holds, true)
	} else if v.isInvariant(in.Length()) {
		v.facts[in.ID].inBounds = v.assume(v.both(b.holds, v.fold(form.LtU32, b.hi, v.hoist(in.Length()))), !v.isInvariant(index))
	}
}

// apply carries out the plan.
func (v *versioner) apply(block []*lir.Instr) []*lir.Instr {
	return v.Nest(func() {
		for _, in := range block {
			if v.facts[in.ID].inBounds {
				v.unguard(in)
			}
			for i, arg := range in.Args {
				in.Args[i] = v.standIn(arg)
			}
			if in.IsNest() {
				in.Body, in.Else = v.apply(in.Body), v.apply(in.Else)
			}
			v.Add(in)
			if v.facts[in.ID].brings {
				v.Add(v.standIn(in))
			}
		}
	})
}

func (v *versioner) unguard(access *lir.Instr) {
	if !access.Bare {
		access.DropGuard()
		access.Anywhere = v.decides
	}
	if v.isSum(access.Args[0]) {
		access.Args[0] = v.respell(access.Args[0])
	}
}
