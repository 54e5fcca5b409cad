package expand

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/exact"
	"github.com/isobyte/isobyte/internal/language/library"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// builtin expands a call of a name that the language gives, other than those of the prelude.
func (x *expander) builtin(name string, e *syntax.Call) (v value, found bool) {
	if op, found := spelling.BinaryOps[name]; found {
		if !x.arity(e, 2) {
			return value{at: e.Pos}, true
		}
		var args [2]value
		x.fill(args[:], e.Args...)
		return x.binary(op, args[0], args[1], e.Pos), true
	}
	if op, found := spelling.UnaryOps[name]; found {
		if !x.arity(e, 1) {
			return value{at: e.Pos}, true
		}
		return x.unary(op, x.expr(e.Args[0]), e.Pos), true
	}
	if op, found := spelling.TernaryOps[name]; found {
		if !x.arity(e, 3) {
			return value{at: e.Pos}, true
		}
		return x.ternary(op, x.operands(e.Args...), e.Pos), true
	}
	if t, found := spelling.Types[name]; found {
		return x.conversion(t, e), true
	}
	if op, found := spelling.AtomicOps[name]; found {
		return x.atomic(op, e), true
	}
	switch name {
	case spelling.Select:
		return x.selectCall(e), true
	case clampName:
		return x.clamp(e), true
	case spelling.Len, spelling.ByteLen:
		return x.length(name, e), true
	case spelling.TeamShuffle, spelling.TeamBallot, spelling.UniformLoad:
		return x.meeting(name, e), true
	}
	return value{}, false
}

// builtinSince gives the spec version that brought the row which a name calls, or else the oldest.
func builtinSince(name string) ir.Version {
	return cmp.Or(
		spelling.BinaryOps[name].Since(), spelling.UnaryOps[name].Since(), spelling.TernaryOps[name].Since(),
		spelling.AtomicOps[name].Since(), spelling.Types[name].Since(), meetingSince[name], oldestSpec,
	)
}

// BuiltinNames lists, in order, the names that can be called without being declared.
func BuiltinNames() []string {
	names := slices.Concat([]string{spelling.Select, spelling.Len, spelling.ByteLen, clampName, clearName, sameName, Assert, Print}, library.PreludeNames(), slices.Collect(maps.Keys(meetingSince)),
		slices.Collect(maps.Keys(spelling.BinaryOps)), slices.Collect(maps.Keys(spelling.UnaryOps)),
		slices.Collect(maps.Keys(spelling.TernaryOps)), slices.Collect(maps.Keys(spelling.AtomicOps)), slices.Collect(maps.Keys(spelling.Types)))
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return !syntax.IsIdentifier(name) })
}

func (x *expander) arity(e *syntax.Call, wanted int) bool {
	if len(e.Args) != wanted {
		x.fail(e.Pos, rule.Mismatch, fmt.Sprintf("the call has %d arguments, not %d", len(e.Args), wanted), fmt.Sprintf("pass %d", wanted))
	}
	return len(e.Args) == wanted
}

// conversion casts one argument, or joins one word for each lane.
func (x *expander) conversion(to ir.Type, e *syntax.Call) value {
	if to.Narrow() {
		return x.fail(e.Pos, rule.Mismatch, spelling.Type(to)+" is only for the elements of buffers and constant tables", narrowingFix(to))
	}
	if len(e.Args) > 1 && to.Words() > 1 {
		return x.join(to, e)
	}
	if !x.arity(e, 1) {
		return value{at: e.Pos}
	}
	switch v := x.expr(e.Args[0]); {
	case v.class == untyped && to == ir.Bool:
		return x.convertUntyped(x.truthOf(v), to)
	case v.class == fractional && to != ir.Bool:
		return x.convertFractional(v, to)
	case v.class == fractional, v.class == undecided && v.wantsFloat() && !isFloat(to):
		return x.cast(x.concrete(v), to, e.Pos)
	case v.class == untyped:
		return x.convertNumber(v, to, e.Pos)
	case v.class == undecided && castsAsWord(v, to):
		return x.cast(x.concrete(v), to, e.Pos)
	case v.class == undecided:
		return x.decide(v, to)
	case v.defaulted && to != ir.U32 && to != ir.Bool:
		return x.fail(v.at, rule.Mismatch, "the number is shifted as a u32, before it is converted",
			"convert the number itself, as in `"+spelling.Type(to)+"(1) << n`")
	default:
		return x.cast(x.scalar(v), to, e.Pos)
	}
}

func (x *expander) join(to ir.Type, e *syntax.Call) value {
	if !x.arity(e, int(to.Words())) {
		return value{at: e.Pos}
	}
	return x.fromLanes(to, x.operands(e.Args...), e.Pos)
}

func (x *expander) fromLanes(to ir.Type, lanes []value, at syntax.Pos) value {
	for i := range lanes {
		lanes[i] = x.prefer(lanes[i], to.Part())
	}
	if to.Lanes() == 1 && !slices.ContainsFunc(lanes, func(v value) bool { return v.class != typed || v.typ != ir.U32 }) {
		return typedValue(lanes[0].bits()|lanes[1].bits()<<32, to, at)
	}
	vector := &ir.Vector{At: x.pos(at), Lanes: make([]ir.Expr, len(lanes))}
	for i := range lanes {
		vector.Lanes[i] = x.node(x.fit(lanes[i], shape{element: to.Part()}, "a lane"))
	}
	if to.Lanes() > 1 {
		return x.computed(vector, to, at)
	}
	joined := x.cast(x.computed(vector, ir.Vec2U32, at), ir.U64, at)
	if to == ir.U64 {
		return joined
	}
	return x.cast(joined, to, at)
}

func (x *expander) length(name string, e *syntax.Call) value {
	if !x.arity(e, 1) {
		return value{at: e.Pos}
	}
	of := x.resolveArray(e.Args[0])
	s := of.shape()
	switch {
	case s.item == nil:
		return x.wrongKind(of, "a buffer or an array")
	case name == spelling.ByteLen && s.length == anyLength:
		return x.byteLength(of.array.buffer, e.Pos)
	case name == spelling.ByteLen:
		return typedValue(s.bytes(), ir.U64, e.Pos)
	case of.class == inMemory || of.array.buffer == nil:
		return untypedValue(exact.Of(int64(s.length)), e.Pos)
	case s.item.composite():
		return x.itemCount(of.array.buffer, of.array.buffer.units(s.item.bytes()), e.Pos)
	}
	return x.bufferLength(of.array.buffer, e.Pos)
}

// dotted gives the id that a chain of selectors spells, or nothing.
func dotted(e syntax.Expr) string {
	const longest = 8
	var parts []string
	for len(parts) < longest {
		switch part := e.(type) {
		case *syntax.Selector:
			parts, e = append(parts, shorten(part.Field.Text)), part.X
		case *syntax.Name:
			parts = append(parts, shorten(part.Text))
			slices.Reverse(parts)
			return strings.Join(parts, ".")
		default:
			return ""
		}
	}
	return ""
}

// primitive calls an op of the spec's library.
func (x *expander) primitive(opID string, e *syntax.Call) value {
	id := form.Named(opID)
	info := form.Describe(id)
	if info.Kind != kind.Library {
		return x.fail(e.Pos, rule.OpID, "op "+source.Quote(opID)+" is not registered", x.suggest(opID, primitiveIDs, "import its file, or use an id of the op library"))
	}
	if !x.arity(e, len(info.Operands)) {
		return value{at: e.Pos}
	}
	args, constant := x.operands(e.Args...), true
	for i := range args {
		args[i] = x.fit(args[i], shape{element: info.Operands[i]}, "the argument")
		constant = constant && args[i].isConstant()
	}
	folded := fold(id, info.Result, e.Pos, args...)
	if folded.known && constant {
		return folded
	}
	return x.pinned(x.callNode(opID, args, e.Pos), info.Result, folded, e.Pos)
}

func primitiveIDs() (ids []string) {
	for id := range form.Count {
		if info := form.Describe(id); info.Kind == kind.Library {
			ids = append(ids, info.Name)
		}
	}
	return ids
}
