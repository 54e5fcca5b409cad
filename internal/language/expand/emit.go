package expand

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// faultyName is read by the stand-in for an expression with a fault. No variable has the name, so
// the validator takes it for a value of any type and finds no more faults around it.
const faultyName = "%faulty"

func mentionsFaulty(fault *ir.Error) bool { return strings.Contains(fault.Message, "`"+faultyName+"`") }

// slab hands out nodes from ever larger arrays, which spares most allocations.
type slab[T any] struct {
	free []T
	size int
}

func (s *slab[T]) put(node T) *T {
	if len(s.free) == 0 {
		s.size = min(2*s.size+4, 256)
		s.free = make([]T, s.size)
	}
	slot := &s.free[0]
	*slot, s.free = node, s.free[1:]
	return slot
}

// nodes makes and counts the commonest nodes.
type nodes struct {
	made      int
	vars      slab[ir.Var]
	literals  slab[ir.LitU32]
	binOps    slab[ir.BinOp]
	lets      slab[ir.Let]
	assigns   slab[ir.Assign]
	variables slab[variable]
	// declared holds the type of each Let, which the IR leaves unsaid.
	declared []typedLet
}

type typedLet struct {
	let *ir.Let
	typ ir.Type
}

// count stops a runaway expansion. The exact limit is the validator's, as some nodes are discarded.
func (x *expander) count() {
	if x.made++; x.made > 2*limit.Nodes {
		x.tooManyNodes()
	}
}

func (x *expander) tooManyNodes() {
	x.overLimit(rule.Nodes, fmt.Sprintf("the program expands to more than %d statements and expressions", limit.Nodes),
		"unroll fewer passes, or move repeated code into a loop or a func")
}

func (x *expander) computed(e ir.Expr, t ir.Type, at syntax.Pos) value {
	x.count()
	return value{class: computed, typ: t, expr: e, at: at}
}

// pinned is computed for an expression whose value may be known.
func (x *expander) pinned(e ir.Expr, t ir.Type, folded value, at syntax.Pos) value {
	v := x.computed(e, t, at)
	v.known, v.num = folded.known, folded.num
	return v
}

// node gives the IR of a value. No two uses share a node.
func (x *expander) node(v value) ir.Expr {
	if v.class == computed {
		return v.expr
	}
	if v.class == undecided {
		return x.node(x.concrete(v))
	}
	x.count()
	switch v = x.concrete(v); v.class {
	case stored:
		return x.vars.put(ir.Var{At: x.pos(v.at), Name: v.variable.name})
	case typed:
		if v.typ == ir.U64 && v.bits() <= math.MaxUint32 && !x.allows(&ir.LitU64{}) {
			return &ir.Cast{At: x.pos(v.at), Target: ir.U64, Value: x.node(typedValue(v.bits(), ir.U32, v.at))}
		}
		return x.literal(v)
	default:
		return &ir.Var{At: x.pos(v.at), Name: faultyName}
	}
}

func (x *expander) literal(v value) ir.Expr {
	if v.typ == ir.U32 {
		return x.literals.put(ir.LitU32{At: x.pos(v.at), Value: uint32(v.bits())})
	}
	return variant.NewLiteral(v.typ, v.bits(), x.pos(v.at))
}

// allows reports whether the program's spec has a variant.
func (x *expander) allows(n ir.Node) bool { return x.program.Spec.Includes(n.Since()) }

func (x *expander) emit(s ir.Stmt) {
	x.count()
	x.out = append(x.out, s)
}

// take removes and gives the statements emitted since out had this length.
func (x *expander) take(start int) []ir.Stmt {
	if start == len(x.out) {
		return nil
	}
	list := slices.Clone(x.out[start:])
	x.out = x.out[:start]
	return list
}

// mark is where a scope of both source names and IR started.
type mark struct{ start, live, outerFloor int }

func (x *expander) open() mark {
	return mark{start: len(x.out), live: len(x.live), outerFloor: x.enter()}
}

// close ends the innermost scope, and gives what was emitted in it.
func (x *expander) close(scope mark) []ir.Stmt {
	x.leave(scope.outerFloor)
	x.release(scope.live)
	return x.take(scope.start)
}

// capture gives what a function emits, as a scope of its own.
func (x *expander) capture(body func()) []ir.Stmt {
	scope := x.open()
	body()
	return x.close(scope)
}

// splice emits a captured scope that runs unconditionally, in a Block only if it declares names.
func (x *expander) splice(list []ir.Stmt, at syntax.Pos) {
	x.work(len(list) / 16)
	for _, s := range list {
		if _, declares := s.(*ir.Let); declares {
			x.emit(&ir.Block{At: x.pos(at), Body: list})
			return
		}
	}
	x.out = append(x.out, list...)
}

// let declares an IR variable.
func (x *expander) let(name string, v value, at syntax.Pos) value {
	v = x.concrete(v)
	let := x.lets.put(ir.Let{At: x.pos(at), Name: name, Value: x.node(v)})
	x.emit(let)
	x.declared = append(x.declared, typedLet{let, v.typ})
	return value{class: stored, typ: v.typ, variable: x.variables.put(variable{name: name}), at: v.at}
}

func (x *expander) set(target *variable, v value, at syntax.Pos) {
	x.emit(x.assigns.put(ir.Assign{At: x.pos(at), Name: target.name, Value: x.node(v)}))
}

// copyOf evaluates a value now, into variables that nothing else changes.
func (x *expander) copyOf(v value) value {
	copied := x.declare(x.temporary("t"), v, v.at)
	copied.hold = unnamed
	return copied
}

// save gives a value that may be used later, and any number of times.
func (x *expander) save(v value) value {
	if v.stable() {
		return v.unpinned()
	}
	if v.class == undecided {
		return x.saveChoice(v)
	}
	return x.copyOf(v)
}

// drop evaluates a value for its effects and its faults.
func (x *expander) drop(v value) {
	if v.class == computed || v.class == undecided {
		x.copyOf(v)
	}
}

// before keeps the order of evaluation: if statements were emitted since out had this length, the
// operands that come before them are saved first.
func (x *expander) before(start int, earlier []value) {
	end := len(x.out)
	if end == start {
		return
	}
	for i := range earlier {
		earlier[i] = x.save(earlier[i])
	}
	x.work(len(earlier) / 16)
	if saves := x.take(end); saves != nil {
		x.work((end - start) / 16)
		x.out = slices.Insert(x.out, start, saves...)
	}
}

// fill expands expressions from left to right into the end of a list, after earlier operands.
func (x *expander) fill(values []value, list ...syntax.Expr) {
	first := len(values) - len(list)
	for i, e := range list {
		start := len(x.out)
		values[first+i] = x.expr(e)
		x.before(start, values[:first+i])
	}
}

// arguments is operands for a proc, which works on the caller's own arrays.
func (x *expander) arguments(list []syntax.Expr) []value {
	x.work(len(list) * elementSteps)
	values := make([]value, len(list))
	for i, e := range list {
		start := len(x.out)
		if values[i] = x.reference(e); values[i].shape().item == nil {
			values[i] = x.loaded(values[i])
		} else if values[i].hold == named {
			values[i].hold = borrowed
		}
		x.before(start, values[:i])
	}
	return values
}

// operands expands expressions from left to right.
func (x *expander) operands(list ...syntax.Expr) []value {
	x.work(len(list) * elementSteps)
	values := make([]value, len(list))
	x.fill(values, list...)
	return values
}
