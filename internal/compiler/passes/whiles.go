package passes

import (
	"math"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// unwrapWhiles makes one Forever of the two counted loops and the flag that stand for a `while`:
//
//	done := 0
//	for _ in 0..MAX {
//		for _ in 0..MAX { ...; if c { done = 1; break }; ... }
//		if done { break }
//	}
//
// The two differ only after nearly 2^64 passes, which take centuries.
func unwrapWhiles(k *lir.Kernel, options *Options) {
	uses := make([]int32, k.Count())
	lir.Walk(k.Body, func(in *lir.Instr) {
		for _, arg := range in.Args {
			uses[arg.ID]++
		}
	})
	isEndless := func(in *lir.Instr) bool {
		return in.Op == lir.Loop && in.Args[0].IsConst(0) && in.Args[1].IsConst(math.MaxUint32) && uses[in.ID] == 0
	}
	changed := false
	var unwrap func(block []*lir.Instr)
	unwrap = func(block []*lir.Instr) {
		for i, in := range block {
			if isEndless(in) && len(in.Body) == 4 && isEndless(in.Body[0]) {
				inner, done := in.Body[0], testedFlag(in.Body[1:])
				exits, flagged := countFlaggedExits(inner.Body, done)
				// The flag starts clear, and only those assignments and the test touch it.
				if flagged && slices.Contains(block[:i], done) && done.Args[0].IsConst(0) && uses[done.ID] == exits+1 {
					in.Op, in.Class, in.Args, in.Body, in.N, in.Name = lir.Forever, lir.Void, nil, inner.Body, inner.N, ""
					changed = true
				}
			}
			unwrap(in.Body)
			unwrap(in.Else)
		}
	}
	if k.Native(form.Forever) {
		unwrap(k.Body)
	}
	if changed {
		prune(k, options)
	}
}

// testedFlag gives the variable of `if flag { break }`, or nil for any other code.
func testedFlag(code []*lir.Instr) *lir.Instr {
	read, truth, test := code[0], code[1], code[2]
	if read.Op == lir.Var && truth.Form == form.CastU32Bool && truth.Args[0] == read &&
		test.Op == lir.If && test.Args[0] == truth && len(test.Else) == 0 && len(test.Body) == 1 && test.Body[0].Op == lir.Exit {
		return read.Args[0]
	}
	return nil
}

// countFlaggedExits counts the Exits from a loop's body, and reports whether each sets a flag just before.
func countFlaggedExits(block []*lir.Instr, flag *lir.Instr) (exits int32, all bool) {
	for i, in := range block {
		switch in.Op {
		case lir.Exit:
			if i == 0 || block[i-1].Op != lir.Assign || block[i-1].Args[0] != flag || !block[i-1].Args[1].IsConst(1) {
				return 0, false
			}
			exits++
		case lir.If:
			for _, arm := range [][]*lir.Instr{in.Body, in.Else} {
				inner, flagged := countFlaggedExits(arm, flag)
				if !flagged {
					return 0, false
				}
				exits += inner
			}
		}
	}
	return exits, true
}
