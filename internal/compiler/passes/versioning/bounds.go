package versioning

import (
	"math"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// boundDepth is how many operations deep an index is followed.
	boundDepth = 32
	// hashFactor is the least constant factor that is taken to be meant to wrap.
	hashFactor = 1 << 24
)

// bound is the least and the greatest value of a Word within the piece, provided that holds is true.
// For a sum, holds also says that neither it nor the sums that it is made of wrap.
type bound struct{ lo, hi, holds *lir.Instr }

// fact is what is known of an instruction within the current piece.
type fact struct {
	piece int32
	// invariant values can be computed before the piece starts.
	invariant bool
	// byGroup values depend on the workgroup's id, and quotient ones on a division that varies.
	byGroup, quotient bool
	bounded           bool
	bound             *bound
	hoisted, clone    *lir.Instr
}

// bounder appends the code that runs before a piece.
type bounder struct {
	lir.Builder
	facts []fact
	piece int32
}

// enter starts on a piece, and gives its size.
func (b *bounder) enter(piece []*lir.Instr) (size int) {
	b.piece++
	lir.Walk(piece, func(in *lir.Instr) {
		f := fact{piece: b.piece, invariant: in.IsHarmless() && !in.Does(lir.Varies), byGroup: in.Form == form.WorkgroupId}
		for _, arg := range in.Args {
			f.invariant = f.invariant && b.isInvariant(arg)
			if b.isInside(arg) {
				f.byGroup = f.byGroup || b.facts[arg.ID].byGroup
				f.quotient = f.quotient || b.facts[arg.ID].quotient
			}
		}
		f.quotient = !f.invariant && (f.quotient || in.Form == form.DivU32 || in.Form == form.ShrU32)
		b.facts[in.ID] = f
		size++
	})
	return size
}

func (b *bounder) isInside(in *lir.Instr) bool {
	return int(in.ID) < len(b.facts) && b.facts[in.ID].piece == b.piece
}

func (b *bounder) isInvariant(in *lir.Instr) bool { return !b.isInside(in) || b.facts[in.ID].invariant }

// hoist gives an invariant value before the piece.
func (b *bounder) hoist(in *lir.Instr) *lir.Instr {
	if !b.isInside(in) {
		return in
	}
	if b.facts[in.ID].hoisted == nil {
		copied := b.Copy(in)
		for i, arg := range in.Args {
			copied.Args[i] = b.hoist(arg)
		}
		b.facts[in.ID].hoisted = b.Add(copied)
	}
	return b.facts[in.ID].hoisted
}

// boundOf gives nil for a value of which nothing useful is known.
func (b *bounder) boundOf(in *lir.Instr, depth int) *bound {
	if b.isInvariant(in) {
		value := b.hoist(in)
		return &bound{value, value, b.Truth(true)}
	}
	if f := &b.facts[in.ID]; !f.bounded && depth > 0 {
		f.bound = b.derive(in, depth-1)
		f.bounded = true
	}
	return b.facts[in.ID].bound
}

func (b *bounder) derive(in *lir.Instr, depth int) *bound {
	switch {
	case in.Form == form.LocalId:
		return &bound{b.Word(0), b.Word(b.Size[in.N] - 1), b.Truth(true)}
	case in.Form == form.CastBoolU32:
		return &bound{b.Word(0), b.Word(1), b.Truth(true)}
	case b.isSum(in):
		op, x, y := b.asSum(in)
		return b.sum(op, b.boundOf(x, depth), b.boundOf(y, depth))
	case in.Op == lir.Loop:
		return b.counter(b.boundOf(in.Args[0], depth), b.boundOf(in.Args[1], depth))
	}
	switch in.Form {
	case form.SelectU32:
		return b.choice(in.Args[0], b.boundOf(in.Args[1], depth), b.boundOf(in.Args[2], depth), depth)
	case form.BitAndU32, form.ModU32, form.MinU32:
		return b.limited(in.Form, b.always(b.boundOf(in.Args[0], depth)), b.always(b.boundOf(in.Args[1], depth)))
	case form.ShrU32, form.DivU32:
		return b.shrunk(in, b.boundOf(in.Args[0], depth))
	case form.MaxU32, form.BitOrU32, form.BitXorU32:
		return b.merged(in.Form, b.boundOf(in.Args[0], depth), b.boundOf(in.Args[1], depth))
	}
	return nil
}

// isSum reports whether a value that varies is an Add, Sub or Mul, in whatever spelling.
func (b *bounder) isSum(in *lir.Instr) bool {
	return !b.isInvariant(in) && (in.Form == form.AddU32 || in.Form == form.SubU32 || in.Form == form.MulU32 ||
		in.Form == form.ShlU32 && in.Args[1].Op == lir.Const)
}

// asSum gives the operation and operands of a sum, in the spelling that is least likely to wrap.
func (b *bounder) asSum(in *lir.Instr) (op form.ID, x, y *lir.Instr) {
	x, y = in.Args[0], in.Args[1]
	switch {
	case in.Form == form.ShlU32:
		return form.MulU32, x, b.Word(1 << (y.N & 31))
	case in.Form == form.AddU32 && y.Op == lir.Const && y.N > math.MaxInt32:
		return form.SubU32, x, b.Word(-uint32(y.N))
	}
	return in.Form, x, y
}

func (b *bounder) sum(op form.ID, x, y *bound) *bound {
	if x == nil || y == nil || op == form.MulU32 && y.hi.Op == lir.Const && y.hi.N >= hashFactor {
		return nil
	}
	holds := b.both(x.holds, y.holds)
	if op == form.SubU32 {
		return &bound{b.fold(op, x.lo, y.hi), b.fold(op, x.hi, y.lo), b.both(holds, b.fold(form.GeU32, x.lo, y.hi))}
	}
	hi := b.fold(op, x.hi, y.hi)
	var fits *lir.Instr
	switch {
	case op == form.AddU32:
		fits = b.fold(form.GeU32, hi, x.hi)
	case y.hi.Op == lir.Const:
		fits = b.fold(form.LeU32, x.hi, b.Word(math.MaxUint32/max(uint32(y.hi.N), 1)))
	default:
		fits = b.fold(form.EqU32, b.fold(form.MulHighU32, x.hi, y.hi), b.Word(0))
	}
	return &bound{b.fold(op, x.lo, y.lo), hi, b.both(holds, fits)}
}

// counter bounds a loop's counter. A loop whose bounds leave no room makes no pass.
func (b *bounder) counter(from, to *bound) *bound {
	if to == nil {
		return nil
	}
	return &bound{b.always(from).lo, b.less(to.hi), to.holds}
}

// less gives x - 1, or 0 for 0.
func (b *bounder) less(x *lir.Instr) *lir.Instr {
	return b.fold(form.SubU32, b.fold(form.MaxU32, x, b.Word(1)), b.Word(1))
}

// always gives a bound that needs no condition.
func (b *bounder) always(x *bound) *bound {
	all := &bound{b.Word(0), b.Word(math.MaxUint32), b.Truth(true)}
	switch {
	case x == nil || x.holds.IsConst(0):
		return all
	case x.holds.IsConst(1):
		return x
	}
	return &bound{b.Select(x.holds, x.lo, all.lo), b.Select(x.holds, x.hi, all.hi), all.holds}
}

// limited bounds a BitAnd, Mod or Min, for which one operand's bound is enough.
func (b *bounder) limited(op form.ID, x, y *bound) *bound {
	lo, limit := b.Word(0), y.hi
	switch op {
	case form.ModU32:
		limit = b.less(limit)
	case form.MinU32:
		lo = b.fold(op, x.lo, y.lo)
	}
	if x.hi.IsConst(math.MaxUint32) && limit.Op == lir.Const && limit.N >= hashFactor {
		return nil
	}
	return &bound{lo, b.fold(form.MinU32, x.hi, limit), x.holds}
}

// shrunk bounds a Shr or Div by an invariant, which keeps the order of its left operands.
func (b *bounder) shrunk(in *lir.Instr, x *bound) *bound {
	by := in.Args[1]
	if in.Form == form.ShrU32 && by.Op == lir.Const && by.N&31 >= 16 {
		x = b.always(x)
	}
	if x == nil {
		return nil
	} else if !b.isInvariant(by) {
		return &bound{b.Word(0), x.hi, x.holds}
	}
	return &bound{b.fold(in.Form, x.lo, b.hoist(by)), b.fold(in.Form, x.hi, b.hoist(by)), x.holds}
}

// merged bounds a Max, or a BitOr or BitXor, which is at most the sum.
func (b *bounder) merged(op form.ID, x, y *bound) *bound {
	switch {
	case x == nil || y == nil:
		return nil
	case op == form.MaxU32:
		return &bound{b.fold(op, x.lo, y.lo), b.fold(op, x.hi, y.hi), b.both(x.holds, y.holds)}
	}
	sum := b.sum(form.AddU32, x, y)
	return &bound{b.Word(0), sum.hi, sum.holds}
}

// choice bounds a Select. Where it tests that a position lies within the data, it is taken to pass.
func (b *bounder) choice(cond *lir.Instr, x, y *bound, depth int) *bound {
	if x != nil && !b.isInvariant(cond) {
		if passes := b.passes(cond, min(depth, conditionDepth), depth); passes != nil && (passes.IsConst(1) || b.facts[cond.ID].byGroup) {
			return &bound{x.lo, x.hi, b.both(x.holds, passes)}
		}
	}
	if x == nil || y == nil {
		return nil
	}
	return &bound{b.fold(form.MinU32, x.lo, y.lo), b.fold(form.MaxU32, x.hi, y.hi), b.both(x.holds, y.holds)}
}

// passes gives a condition under which a Bool or Word is true throughout the piece, or nil.
func (b *bounder) passes(cond *lir.Instr, parts, depth int) *lir.Instr {
	switch {
	case b.isInvariant(cond) && cond.Class == lir.Bool:
		return b.hoist(cond)
	case b.isInvariant(cond):
		return b.fold(form.NeU32, b.hoist(cond), b.Word(0))
	case parts == 0:
	case cond.Form == form.CastBoolU32:
		return b.passes(cond.Args[0], parts-1, depth)
	case cond.Form == form.Both || cond.Form == form.AndU32:
		if x, y := b.passes(cond.Args[0], parts-1, depth), b.passes(cond.Args[1], parts-1, depth); x != nil && y != nil {
			return b.both(x, y)
		}
	case cond.Form == form.LtU32 && b.isInvariant(cond.Args[1]):
		if position := b.boundOf(cond.Args[0], depth); position != nil {
			return b.both(position.holds, b.fold(form.LtU32, position.hi, b.hoist(cond.Args[1])))
		}
	}
	return nil
}

func (b *bounder) both(x, y *lir.Instr) *lir.Instr {
	switch {
	case x.IsConst(0), y.IsConst(1), x == y:
		return x
	case y.IsConst(0), x.IsConst(1):
		return y
	}
	return b.Apply(form.Both, x, y)
}

// fold applies an operator on Words. It folds constants, so that a hopeless check shows at once.
func (b *bounder) fold(op form.ID, x, y *lir.Instr) *lir.Instr {
	if x.Op != lir.Const || y.Op != lir.Const {
		return b.Apply(op, x, y)
	}
	value := operators.Scalar(op)(x.N, y.N, 0)
	if form.Describe(op).Predicate {
		return b.Truth(value != 0)
	}
	return b.Word(uint32(value))
}
