package expand

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/exact"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// expr expands an expression that has one value.
func (x *expander) expr(e syntax.Expr) value { return x.loaded(x.reference(e)) }

// reference is expr, but leaves in memory what is part of a buffer of structs or arrays.
func (x *expander) reference(e syntax.Expr) (v value) {
	x.descend()
	switch e := e.(type) {
	case *syntax.Name:
		v = x.resolve(e)
	case *syntax.Number:
		v = x.number(e)
	case *syntax.ID:
		v = x.id(e)
	case *syntax.Paren:
		v = x.reference(e.X)
	case *syntax.Unary:
		v = x.prefix(e)
	case *syntax.Binary:
		v = x.infix(e)
	case *syntax.Index:
		v = x.index(e)
	case *syntax.Selector:
		v = x.selector(e)
	case *syntax.Call:
		v = x.singleCall(e)
	case *syntax.Text:
		v = x.stringValue(e.Value, e.Pos)
	case *syntax.Composite:
		v = x.literalOf(x.variableShape(e.Type), e)
	default:
		panic(fmt.Sprintf("expand: %T is no expression", e))
	}
	x.depth--
	return v
}

func writtenNumber(e *syntax.Number) value {
	if e.Real != nil {
		return fractionalValue(e.Real, e.Pos)
	}
	return untypedValue(e.Value, e.Pos)
}

func (x *expander) number(e *syntax.Number) value {
	v := writtenNumber(e)
	switch {
	case e.Type == "":
		return v
	case e.Type.HasValues() && e.Type.Format().Kind == number.Signed && e.Value.Within(0, e.Type.Format().Mask()):
		v = typedValue(e.Value.Bits(), e.Type, e.Pos)
	default:
		if v = x.convertUntyped(v, e.Type); v.class != typed {
			return v
		}
	}
	return x.pinned(x.literal(v), v.typ, v, e.Pos)
}

func (x *expander) id(e *syntax.ID) value {
	if x.frame.sealed && e.Word != syntax.WorkgroupSize {
		return x.impure(e.Pos, "see `"+e.Word+"`")
	}
	if e.Word != syntax.WorkgroupSize {
		x.needsWorkgroup(e.Pos)
	}
	switch at := x.pos(e.Pos); e.Word {
	case syntax.InvocationID:
		return x.computed(&ir.InvocationId{At: at, Axis: e.Axis}, ir.U32, e.Pos)
	case syntax.WorkgroupID:
		return x.computed(&ir.WorkgroupId{At: at, Axis: e.Axis}, ir.U32, e.Pos)
	case syntax.LocalID:
		return x.computed(&ir.LocalId{At: at, Axis: e.Axis}, ir.U32, e.Pos)
	case syntax.NumWorkgroups:
		return x.computed(&ir.NumWorkgroups{At: at, Axis: e.Axis}, ir.U32, e.Pos)
	}
	if x.scheduler != nil {
		return x.fail(e.Pos, rule.Mismatch, "a pipeline has no workgroup size", "put the size in a constant, and use that here and in the kernel")
	}
	if x.isLibrary {
		// Only an importer knows the size, so nothing that rests on it is judged.
		return value{at: e.Pos}
	}
	return untypedValue(exact.Of(int64(x.workgroupSize(e.Axis, e.Pos))), e.Pos)
}

func (x *expander) index(e *syntax.Index) value {
	operands := [2]value{x.indexed(e.X)}
	if index, ok := x.quick(e.Index); ok {
		return x.element(operands[0], untypedValue(index, e.Index.Place()), e.Pos)
	}
	x.fill(operands[:], e.Index)
	return x.element(operands[0], operands[1], e.Pos)
}

// quick is a short cut for arithmetic that stays within u32, on numbers and local untyped constants.
// The indexes of an unrolled loop are like that, and would otherwise be half the work of expanding it.
func (x *expander) quick(e syntax.Expr) (exact.Int, bool) {
	x.work(1)
	switch e := e.(type) {
	case *syntax.Number:
		return e.Value, e.Type == "" && e.Real == nil && isWord(e.Value)
	case *syntax.Name:
		if l := x.findLocal(e.Text); l != nil && l.value.class == untyped {
			return l.value.num, isWord(l.value.num)
		}
	case *syntax.Paren:
		return x.quick(e.X)
	case *syntax.Binary:
		if left, ok := x.quick(e.X); ok {
			if right, ok := x.quick(e.Y); ok {
				result, ok := exact.Apply(e.Op.Text, left, right)
				return result, ok && isWord(result)
			}
		}
	}
	return zero, false
}

// element gives an element of an array, or a lane.
func (x *expander) element(of, index value, at syntax.Pos) value {
	switch s := of.shape(); {
	case of.class == faulty:
		x.drop(index)
		return of
	case s.record != nil:
		return x.notIndexed(s.record, at)
	case s.item == nil:
		if lane, ok := x.laneIndex(index); ok {
			return x.lane(of, lane, at)
		}
		return value{at: at}
	case of.class == inMemory:
		return x.viewElement(*of.view, index, at)
	case of.array.buffer != nil:
		return x.bufferElement(of.array.buffer, *s.item, index, at)
	case of.array.table && !index.known && index.class != faulty:
		if b := x.tableBuffer(of.array, at); b != nil {
			return x.bufferElement(b, *s.item, index, at)
		}
		return value{at: at}
	}
	return x.listElement(of, index, at)
}

func (x *expander) notIndexed(r *record, at syntax.Pos) value {
	return x.fail(at, rule.Mismatch, "the struct "+source.Quote(r.Name)+" takes no index", "name a field, as in `name."+r.Fields[0].Name+"`")
}

func (x *expander) bufferElement(b *buffer, item shape, index value, at syntax.Pos) value {
	if item.composite() {
		return x.itemIn(b, item, index, at)
	}
	return x.loadFrom(b, index, at)
}

func (x *expander) loadFrom(b *buffer, index value, at syntax.Pos) value {
	x.accesses++
	element := b.Element.Value()
	if element.Opaque() {
		element = ""
	}
	return x.computed(&ir.Load{At: x.pos(at), Buffer: b.Name, Index: x.node(index)}, element, at)
}

// listElement gives an element of an array that is no buffer.
func (x *expander) listElement(of, index value, at syntax.Pos) value {
	if i, ok := x.constantIndex(index, len(of.array.elements)); ok {
		return of.part(i, at)
	}
	if x.probing {
		// The index may be good in another pass or call.
		return x.someVariable(*of.array.shape.item, at)
	}
	return value{at: index.at}
}

func (x *expander) constantIndex(index value, length int) (i int, ok bool) {
	if index.class != untyped {
		index = x.fit(index, shape{element: ir.U32}, "the index")
	}
	switch {
	case index.class == faulty:
	case !index.known:
		x.fail(index.at, rule.Mismatch, "an array of variables needs a constant index",
			"write `unroll for`, or declare a buffer at the top of the file, as in `private name [16]u32`")
	case length == 0 || !index.num.Within(0, uint64(length-1)):
		x.fail(index.at, rule.Mismatch, fmt.Sprintf("index %s is outside an array of %d elements", index.num, length), "keep it below the length")
	default:
		return int(index.num.Bits()), true
	}
	return 0, false
}

func (x *expander) laneIndex(index value) (lane uint32, ok bool) {
	if index = x.fit(index, shape{element: ir.U32}, "the lane"); !index.known && index.class != faulty {
		x.fail(index.at, rule.Mismatch, "a lane needs a constant index", "write `unroll for`; only a buffer or a table takes a run-time index")
	}
	return uint32(index.num.Bits()), index.known
}

func (x *expander) lane(of value, lane uint32, at syntax.Pos) value {
	if of.class == inMemory && lane < of.view.lanes() {
		return viewValue(of.view.lane(lane), at)
	}
	of = x.loaded(of)
	var folded value
	if of.known && of.typ.Register() == ir.U64 && lane < 2 {
		if folded = typedValue(of.bits()>>(32*lane)&math.MaxUint32, ir.U32, at); of.isConstant() {
			return folded
		}
	}
	return x.pinned(&ir.Lane{At: x.pos(at), Value: x.node(of), Lane: lane}, cmp.Or(of.typ.Part(), ir.U32), folded, at)
}

func (x *expander) laneLetter(field *syntax.Name) (lane uint32, ok bool) {
	if i := strings.Index(spelling.Lanes, field.Text); i >= 0 && len(field.Text) == 1 {
		return uint32(i), true
	}
	x.fail(field.Pos, rule.Mismatch, source.Quote(field.Text)+" is not a lane", "use x, y, z or w")
	return 0, false
}

// field applies a selector to a composite.
func (x *expander) field(of value, e *syntax.Selector) value {
	r := of.shape().record
	if r == nil {
		return x.fail(e.Pos, rule.Mismatch, "expected one value, found "+of.describe(), "take an element, as in `name[i]`")
	}
	i, found := x.fieldOf(r, e.Field)
	switch {
	case !found:
		return value{at: e.Pos}
	case of.class == inMemory:
		return viewValue(of.view.part(i), e.Pos)
	}
	return of.part(i, e.Pos)
}

func (x *expander) selector(e *syntax.Selector) value {
	if from := x.imported(e.X); from != nil {
		x.work(len(e.Field.Text) / nameBytesPerStep)
		if g := from.globals[e.Field.Text]; g != nil {
			return x.global(g, e.Pos)
		}
		return x.fail(e.Field.Pos, rule.NoVariable, source.Quote(from.Name)+" has no constant "+source.Quote(e.Field.Text),
			x.suggest(e.Field.Text, func() []string { return slices.Sorted(maps.Keys(from.globals)) }, from.missingNameFix("declare it there")))
	}
	of := x.reference(e.X)
	if of.class == faulty {
		return of
	}
	if s := of.shape(); s.composite() {
		return x.field(of, e)
	}
	if lane, ok := x.laneLetter(e.Field); ok {
		return x.lane(of, lane, e.Pos)
	}
	return value{at: e.Pos}
}
