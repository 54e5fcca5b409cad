package passes

import (
	"cmp"
	"math"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/generated/operators"
	"github.com/isobyte/isobyte/internal/generated/rewrites"
	"github.com/isobyte/isobyte/internal/lir"
)

// pure gives the value of a Pure instruction, and appends what that takes.
func (s *simplifier) pure(in *lir.Instr) *lir.Instr {
	if folded := s.foldConstants(in); folded != nil {
		return folded
	}
	if simpler := s.dissolve(in); simpler != nil {
		return simpler
	}
	if s.rewrite && rewrites.Has(in.Form) {
		if rewritten := s.applyRewrite(in); rewritten != nil {
			return rewritten
		}
	}
	if in.Class.IsPacked() || in.Does(lir.ReadsMemory) {
		return s.Add(in)
	}
	return s.once(in, uint32(in.N))
}

// applyRewrite gives the simplified result of the first pattern row that matches, or nil.
func (s *simplifier) applyRewrite(in *lir.Instr) (result *lir.Instr) {
	built := s.Nest(func() { result = rewrites.Apply(&s.Builder, in) })
	if result == nil {
		return nil
	}
	s.facts = append(s.facts, make([]facts, s.Count()-len(s.facts))...)
	s.sequence(built)
	return cmp.Or(s.facts[result.ID].replacement, result)
}

// foldConstants evaluates an instruction by the spec's meaning, if all its operands are constant.
func (s *simplifier) foldConstants(in *lir.Instr) *lir.Instr {
	var bits [4]uint64
	for i, arg := range in.Args {
		if arg.Op != lir.Const {
			return nil
		}
		bits[i] = arg.N
	}
	if meaning := operators.Scalar(in.Form); meaning != nil {
		return s.Const(in.Class, meaning(bits[0], bits[1], bits[2]))
	}
	if cast := operators.Cast(in.Form); cast != nil {
		words := cast(catalog.Value{uint32(bits[0]), uint32(bits[0] >> 32)})
		return s.Const(in.Class, uint64(words[1])<<32|uint64(words[0]))
	}
	return nil
}

// dissolve undoes the packing and unpacking that flattening leaves between neighbours, and the
// logic on constant conditions, which some targets cannot spell.
func (s *simplifier) dissolve(in *lir.Instr) *lir.Instr {
	if len(in.Args) == 0 {
		return nil
	}
	first, last := in.Args[0], in.Args[len(in.Args)-1]
	switch in.Form {
	case form.SelectU32, form.SelectBool, form.SelectU64:
		if first.IsConst(0) || in.Args[1] == last {
			return last
		} else if first.IsConst(1) {
			return in.Args[1]
		}
	case form.Both:
		return foldLogic(first, last, s.Truth(false), s.Truth(true))
	case form.Either:
		return foldLogic(first, last, s.Truth(true), s.Truth(false))
	case form.CastU32Bool, form.NeU32:
		if first.Form == form.CastBoolU32 && (in.Form == form.CastU32Bool || last.IsConst(0)) {
			return first.Args[0]
		}
	case form.Unpack:
		if first.Form == form.Pack2 || first.Form == form.Pack4 {
			return first.Args[in.N]
		}
	case form.CastU64U32:
		if first.Form == form.Join || first.Form == form.CastU32U64 {
			return first.Args[0]
		}
	case form.High:
		switch first.Form {
		case form.Join:
			return first.Args[1]
		case form.CastU32U64:
			return s.Word(0)
		}
	case form.Join:
		if last.IsConst(0) {
			return s.pure(s.NewPure(form.CastU32U64, lir.Wide, first))
		} else if first.Form == form.CastU64U32 && last.Form == form.High && first.Args[0] == last.Args[0] {
			return first.Args[0]
		}
	}
	return nil
}

// foldLogic simplifies Both or Either, given the operand value that decides the result and the one that does not.
func foldLogic(x, y, decisive, neutral *lir.Instr) *lir.Instr {
	switch {
	case x == decisive, y == neutral:
		return x
	case y == decisive, x == neutral:
		return y
	}
	return nil
}

// longest gives the most elements that a buffer can have.
func (s *simplifier) longest(buffer *lir.Buffer) uint64 {
	switch {
	case !buffer.Access.Host():
		return uint64(buffer.Count)
	case !s.shortBuffers:
		return math.MaxUint32
	case buffer.Narrow != lir.Void:
		return limit.SignedIndexes
	}
	return 1 << 30
}

// memory settles a constant index where the length allows, since some targets refuse one
// that is out of bounds even under a guard. It gives the instruction's value, if it has one.
func (s *simplifier) memory(in *lir.Instr) *lir.Instr {
	index, buffer := in.Args[0], in.Buffer
	if index.Op == lir.Const || !buffer.Access.Host() && buffer.Count == 0 {
		longest := s.longest(buffer)
		switch {
		case index.N >= longest && in.Op == lir.Store:
			return nil
		case index.N >= longest:
			return s.Zero(in.Class)
		case buffer.Access.Host():
		case !buffer.Access.Writable():
			return s.Const(in.Class, buffer.Values[index.N])
		case !in.Bare:
			in.DropGuard()
		}
	}
	if !buffer.Access.Writable() {
		return s.once(in, uint32(buffer.Index))
	}
	return s.Add(in)
}
