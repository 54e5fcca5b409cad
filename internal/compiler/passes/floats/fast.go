package floats

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/lir"
)

// fastVersion is a stretch as the hardware computes it.
type fastVersion struct {
	code   []*lir.Instr
	copies copies
	// sure says that each result is right, unless one of trusted is subnormal.
	sure    *lir.Instr
	trusted []*lir.Instr
}

// addTests appends the code that sure rests on, and gives the rest. That can wait until the version
// is chosen, and then its results may take their operands' registers.
func (v *fastVersion) addTests(b *lir.Builder) (rest []*lir.Instr) {
	needed := map[*lir.Instr]bool{v.sure: true}
	for _, in := range slices.Backward(v.code) {
		if needed[in] {
			for _, arg := range in.Args {
				needed[arg] = true
			}
		}
	}
	for _, in := range v.code {
		if needed[in] {
			b.Add(in)
		} else {
			rest = append(rest, in)
		}
	}
	return rest
}

type fastBuilder struct {
	lir.Builder
	trust *trust
	sure  *lir.Instr
	// floors holds what is known once sure holds. Those of tested are yet to be tested.
	floors          map[*lir.Instr]floor
	tested, trusted []*lir.Instr
	// unknown holds results that no compiler can work out, and hidden the values that were made so.
	unknown map[*lir.Instr]bool
	hidden  copies
}

func buildFast(k *lir.Kernel, s *stretch, trust *trust) *fastVersion {
	f := &fastBuilder{Builder: lir.Builder{Kernel: k}, trust: trust, sure: k.Truth(true), floors: map[*lir.Instr]floor{}}
	f.unknown, f.hidden = map[*lir.Instr]bool{}, copies{}
	copied := copies{}
	for _, in := range s.instrs {
		if !slices.Contains(s.steps, in) {
			copied.add(&f.Builder, in)
			f.noteSelect(copied[in])
			continue
		}
		operands := copied.operands(in)
		result, least := f.step(in.Form, operands)
		f.unknown[result] = slices.ContainsFunc(operands, f.isUnknown)
		copied[in] = result
		f.floors[result] = min(least, never)
	}
	for _, value := range f.tested {
		f.require(hasFloor(&f.Builder, value, f.floors[value]))
	}
	trusted := slices.DeleteFunc(f.trusted, func(value *lir.Instr) bool { return slices.Contains(f.tested, value) })
	for _, value := range trusted {
		trust.relyOn(value)
	}
	return &fastVersion{code: f.Block, copies: copied, sure: f.sure, trusted: trusted}
}

func (f *fastBuilder) noteSelect(in *lir.Instr) {
	if in.Form == form.SelectU32 {
		f.floors[in] = min(f.floorOf(in.Args[1]), f.floorOf(in.Args[2]))
	}
}

func (f *fastBuilder) floorOf(value *lir.Instr) floor {
	value = unsigned(value)
	if value.Op == lir.Const {
		return floorOfConstant(value.N)
	}
	if known, ok := f.floors[value]; ok {
		return known
	}
	return anyFloat
}

func (f *fastBuilder) require(condition *lir.Instr) { f.sure = f.Apply(form.Both, f.sure, condition) }

// demand makes a floor hold, by a test where it is not known to, and gives the value's floor.
func (f *fastBuilder) demand(value *lir.Instr, least floor) floor {
	value, least = unsigned(value), max(least, normal)
	if known := f.floorOf(value); known >= least {
		return known
	}
	f.floors[value] = least
	switch {
	case least == normal && f.trust.vouchesFor(value):
		f.trusted = append(f.trusted, value)
	case !slices.Contains(f.tested, value):
		f.tested = append(f.tested, value)
	}
	return least
}

// demandProduct makes the floor of an exact product at least this, and gives it.
func (f *fastBuilder) demandProduct(a, b *lir.Instr, least floor) floor {
	if b.Op == lir.Const || a.Op != lir.Const && f.floorOf(b) > f.floorOf(a) {
		a, b = b, a
	}
	share := least / 2
	if a.Op == lir.Const {
		share = normal
	}
	first := f.demand(a, share)
	return first + f.demand(b, least-first)
}

// step appends the hardware's version of an operator, and gives its result with that result's floor.
// A result whose floor is normal was not flushed.
func (f *fastBuilder) step(id form.ID, args []*lir.Instr) (*lir.Instr, floor) {
	switch id {
	case form.AddF32:
		return f.Apply(form.FlushingAdd, args...), f.sumFloor(args[0], args[1])
	case form.SubF32:
		return f.Apply(form.FlushingSub, args...), f.sumFloor(args[0], args[1])
	case form.MulF32:
		return f.Apply(form.FlushingMul, args...), f.demandProduct(args[0], args[1], normal)
	case form.FmaF32:
		return f.fused(args[0], args[1], args[2]), f.fusedFloor(args[0], args[1], args[2])
	case form.DivF32:
		return f.quotient(args[0], args[1])
	default:
		return f.root(args[0])
	}
}

// A sum that cancels is still a multiple of its terms' last digits. These give how far below the
// larger term, or a product, that can lie.
const (
	sumDepth     = 24
	productDepth = 46
)

// dominates reports whether a value is a constant, not 0, from which nothing this deep cancels to a subnormal.
func dominates(value *lir.Instr, depth floor) bool {
	return value.Op == lir.Const && value.N&magnitudeBits != 0 && floorOfConstant(value.N)-depth >= normal
}

func (f *fastBuilder) sumFloor(a, b *lir.Instr) floor {
	for _, term := range []*lir.Instr{a, b} {
		// A subnormal is under a quarter of such a constant's last digit, so flushing it changes nothing.
		if dominates(term, sumDepth+1) {
			return f.floorOf(term) - sumDepth
		}
	}
	if f.floorOf(b) > f.floorOf(a) {
		a, b = b, a
	}
	// A running total needs no test when the other term takes it.
	if f.floorOf(a) < normal+sumDepth && f.trust.vouchesFor(unsigned(a)) {
		a, b = b, a
	}
	return min(f.demand(a, normal+sumDepth)-sumDepth, f.demand(b, normal))
}

func (f *fastBuilder) fusedFloor(a, b, c *lir.Instr) floor {
	// A product that cancels c is at least half of it, and has 48 digits.
	const depth = 48
	if dominates(c, depth) {
		f.demand(a, normal)
		f.demand(b, normal)
		return f.floorOf(c) - depth
	}
	return min(f.demandProduct(a, b, normal+productDepth)-productDepth, f.demand(c, normal))
}

// exactly appends a row of the hardware, or folds it by the operator that it stands for.
func (f *fastBuilder) exactly(row, operator form.ID, a, b *lir.Instr) *lir.Instr {
	if a.Op == lir.Const && b.Op == lir.Const {
		return f.Const(lir.Word, operators.Scalar(operator)(a.N, b.N, 0))
	}
	return f.Apply(row, a, b)
}
