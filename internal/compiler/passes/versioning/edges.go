package versioning

import (
	"math"
	"math/bits"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/internal/lir"
)

const (
	// longestSpread is the most that a position may vary within a workgroup, and still be expected to miss an edge.
	longestSpread = 2048
	// The spreads of a value that grows steadily by an unknown amount, and of one that jumps about.
	unknownSpread, erratic = math.MaxUint32, math.MaxUint64
)

// isPosition reports whether a value grows steadily, both within a workgroup and between workgroups.
func (v *versioner) isPosition(in *lir.Instr) bool {
	return !v.isInvariant(in) && v.isByGroup(in) && v.spreadOf(in) != erratic
}

func (v *versioner) spreadOf(in *lir.Instr) uint64 {
	if in = v.standIn(in); v.isInvariant(in) {
		return 0
	}
	return v.facts[in.ID].spread
}

// spread guesses by how much a Word varies within the workgroup.
func (v *versioner) spread(in *lir.Instr) uint64 {
	if in.Form == form.LocalId {
		return uint64(v.Size[in.N] - 1)
	} else if in.Class != lir.Word || len(in.Args) != 2 || in.Op != lir.Pure && in.Op != lir.Loop {
		return erratic
	}
	x, y, right := v.spreadOf(in.Args[0]), v.spreadOf(in.Args[1]), in.Args[1]
	switch op, _ := asUnsigned(in); {
	case x == erratic || y == erratic:
		return erratic
	case in.Op == lir.Loop && right.Op == lir.Const:
		return right.N
	case in.Op == lir.Loop:
		return unknownSpread
	case op == form.AddU32 || op == form.SubU32 || op == form.MinU32 || op == form.MaxU32 || x+y == 0:
		return min(x+y, unknownSpread)
	case op == form.MulU32 && right.Op == lir.Const:
		return min(x*right.N, unknownSpread)
	case op == form.ShlU32 && right.Op == lir.Const:
		return min(x<<(right.N&31), unknownSpread)
	case op == form.MulU32:
		return unknownSpread
	case (op == form.DivU32 || op == form.ShrU32) && y == 0:
		return x
	}
	return erratic
}

// considerEdge plans to drop what keeps a position inside the data, or takes it apart into row and column.
func (v *versioner) considerEdge(in *lir.Instr) {
	if len(in.Args) != 2 || !v.facts[in.ID].steers {
		return
	}
	position, limit := 0, 1
	op, _ := asUnsigned(in)
	if (op == form.MinU32 || op == form.MaxU32) && v.isInvariant(in.Args[0]) {
		position, limit = 1, 0
	}
	x, y := in.Args[position], in.Args[limit]
	if !v.isPosition(x) || !v.isInvariant(y) {
		return
	}
	switch isConst := y.Op == lir.Const; {
	case op == form.MinU32 && !v.isBorder(y):
		v.settleOrder(in, catalog.Fact{Relation: catalog.AtMost, Left: position, Right: limit}, v.standIn(x))
	case op == form.MaxU32 && (v.isBorder(y) || !isConst):
		v.settleOrder(in, catalog.Fact{Relation: catalog.AtMost, Left: limit, Right: position}, v.standIn(x))
	case op == form.DivU32, op == form.ModU32:
		v.considerRow(in, y, op == form.ModU32)
	case op == form.ShrU32 && isConst:
		v.considerRow(in, v.Word(1<<(y.N&31)), false)
	case op == form.BitAndU32 && isConst && bits.OnesCount32(uint32(y.N+1)) == 1:
		v.considerRow(in, v.Word(uint32(y.N+1)), true)
	}
}

// considerRow takes it that all the workgroup's positions have one quotient by a width. The remainder is then a difference.
func (v *versioner) considerRow(in, width *lir.Instr, remainder bool) {
	position := in.Args[0]
	length := v.spreadOf(position) + 1
	if !v.facts[position.ID].byColumn || length == 1 || length > longestSpread || width.Op == lir.Const && width.N < 2*length {
		return
	}
	b := v.boundOf(position, boundDepth)
	if b == nil {
		return
	}
	v.guesses++ // A width that is not known may be too small.
	by := v.hoist(width)
	row := v.fold(form.DivU32, b.lo, by)
	start := v.fold(form.MulU32, row, by)
	oneRow := v.both(b.holds, v.fold(form.LtU32, v.fold(form.SubU32, b.hi, start), by))
	oneRow = v.both(oneRow, v.both(v.notNegative(in, position), v.notNegative(in, width)))
	if !remainder {
		v.settle(oneRow, in, row)
		return
	}
	column := v.NewPure(form.SubU32, lir.Word, v.standIn(position), start)
	v.adopt(column, v.facts[position.ID])
	v.settle(oneRow, in, column)
	v.facts[in.ID].brings = v.standIn(in) == column
}

// markSteering finds the values on which an index or a branch depends.
func (v *versioner) markSteering(piece []*lir.Instr) {
	var mark func(in *lir.Instr)
	mark = func(in *lir.Instr) {
		if v.isInside(in) && in.Op == lir.Pure && !v.facts[in.ID].steers {
			v.facts[in.ID].steers = true
			for _, arg := range in.Args {
				mark(arg)
			}
		}
	}
	lir.Walk(piece, func(in *lir.Instr) {
		if in.IsMemory() || in.Op == lir.If {
			mark(in.Args[0])
		}
	})
}
