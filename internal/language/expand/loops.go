package expand

import (
	"math"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/language/exact"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

const loopVariable = "a loop variable"

// loop is the innermost loop of a frame.
type loop struct {
	// next is the end of the current pass.
	next     label
	unrolled bool
	// done is set before leaving a `while`, which is two loops.
	done *variable
	// broken says that the body has a `break`.
	broken bool
}

// pass expands a loop's body once.
func (x *expander) pass(l *loop, body *syntax.Block) {
	outer, clauseEnd, start := x.frame.loop, x.frame.clauseEnd, len(x.out)
	x.frame.loop, x.frame.clauseEnd, l.next = l, nil, label{}
	scope := x.enter()
	x.statements(body.List)
	x.leave(scope)
	x.frame.loop, x.frame.clauseEnd = outer, clauseEnd
	x.land(&l.next, start)
}

func (x *expander) breakStmt(at syntax.Pos) {
	if x.frame.clauseEnd != nil {
		x.jump(x.frame.clauseEnd, at)
		return
	}
	l := x.frame.loop
	if l == nil {
		x.fail(at, rule.Mismatch, "`break` is outside any loop or switch", "remove it, or use `return`")
		return
	}
	if l.done != nil {
		x.set(l.done, untypedValue(one, at), at)
	}
	x.emit(&ir.Break{At: x.pos(at)})
	l.broken, x.jumped = true, l.unrolled
}

func (x *expander) continueStmt(at syntax.Pos) {
	if x.frame.loop == nil {
		x.fail(at, rule.Mismatch, "`continue` is outside any loop", "remove it, or use `return`")
		return
	}
	x.jump(&x.frame.loop.next, at)
}

func (x *expander) forStmt(s *syntax.For) {
	switch {
	case s.Unroll:
		x.unroll(s)
	case s.Step != nil:
		x.stepped(s)
	default:
		bounds := x.operands(s.From, s.To)
		stmt := &ir.Loop{At: x.pos(s.Pos), From: x.node(bounds[0]), To: x.node(bounds[1])}
		stmt.Body = x.capture(func() {
			stmt.Var = x.counterName(s.Var)
			x.bind(s.Var, counter(stmt.Var, s.Pos))
			x.pass(&loop{}, s.Body)
		})
		x.jumped = false
		x.emit(stmt)
	}
}

func (x *expander) counterName(name *syntax.Name) string {
	if name.Blank() {
		return x.temporary("pass")
	}
	return x.fresh(name.Text)
}

func counter(name string, at syntax.Pos) value {
	return value{class: stored, typ: ir.U32, variable: &variable{name: name, fixed: loopVariable}, at: at}
}

// repeat emits a loop whose variable has no name in the source.
func (x *expander) repeat(passes value, at syntax.Pos, body func(pass value)) {
	stmt := &ir.Loop{At: x.pos(at), Var: x.temporary("pass"), From: x.node(untypedValue(zero, at)), To: x.node(passes)}
	stmt.Body, x.jumped = x.capture(func() { body(counter(stmt.Var, at)) }), false
	x.emit(stmt)
}

// stepped counts the passes first, as (to - from - 1) / step + 1, so that nothing wraps.
func (x *expander) stepped(s *syntax.For) {
	at, word := s.Pos, shape{element: ir.U32}
	bounds := x.operands(s.From, s.To, s.Step)
	for i, bound := range bounds {
		if bound.class != untyped && bound.typ != ir.U32 && bound.typ != "" {
			bound = x.fail(bound.at, rule.LoopBound, "a loop's bounds and step are u32, not "+bound.describe(), "convert it, as in `u32(x)`")
		}
		// The body may assign to a variable that a bound reads.
		if bounds[i] = x.fit(bound, word, "the bound").unpinned(); !bounds[i].known {
			bounds[i] = x.copyOf(bounds[i])
		}
	}
	from, to, step := bounds[0], bounds[1], bounds[2]
	x.checkStep(step)
	unit, none := typedValue(1, ir.U32, at), typedValue(0, ir.U32, at)
	runs := x.binary(ir.Lt, from, to, at)
	if !step.known {
		runs = x.binary(ir.And, runs, step, at)
	}
	passes := x.binary(ir.Add, x.binary(ir.Div, x.binary(ir.Sub, x.binary(ir.Sub, to, from, at), unit, at), step, at), unit, at)
	if !runs.known || runs.num.IsZero() {
		passes = x.selectOf(runs, passes, none, at)
	}
	x.repeat(passes, at, func(pass value) {
		if !s.Var.Blank() {
			current := x.let(x.fresh(s.Var.Text), x.binary(ir.Add, from, x.binary(ir.Mul, pass, step, at), at), s.Var.Pos)
			current.variable.fixed = loopVariable
			x.bind(s.Var, current)
		}
		x.pass(&loop{}, s.Body)
	})
}

func (x *expander) checkStep(step value) bool {
	if step.known && (step.num.IsZero() || step.num.IsNegative()) {
		x.fail(step.at, rule.LoopBound, "the step is "+step.num.String(), "make it at least 1")
		return false
	}
	return step.known
}

// unrollBound evaluates a bound, which may be below 0 as the variable is untyped.
func (x *expander) unrollBound(e syntax.Expr) value {
	const what = "the bound of an unrolled loop"
	v := x.constant(e, what)
	least, _, _ := bounds(v.typ)
	signed := least < 0 || v.class == untyped && v.num.IsNegative()
	if signed && v.num.Within(math.MinInt32, math.MaxUint32) {
		return v
	}
	return x.fit(v, shape{element: ir.U32}, what)
}

func (x *expander) unroll(s *syntax.For) {
	from, to, step := x.unrollBound(s.From), x.unrollBound(s.To), untypedValue(one, s.Pos)
	if s.Step != nil {
		step = x.unrollBound(s.Step)
	}
	if !x.checkStep(step) || !from.known || !to.known {
		return
	}
	l, start, origin := &loop{unrolled: true}, len(x.out), x.multiplying(s.Pos)
	x.frame.unrolling++
	first, end, stride := int64(from.num.Bits()), int64(to.num.Bits()), int64(step.num.Bits())
	// A pass that surely breaks or returns leaves jumped set, and is the last.
	for i := first; i < end && !x.jumped; i += stride {
		x.work(2)
		current := untypedValue(exact.Of(i), s.Var.Pos)
		current.twin = twin{ofCounter: first >= 0, word: uint32(i)}
		x.splice(x.capture(func() {
			x.bind(s.Var, current)
			x.pass(l, s.Body)
		}), s.Pos)
	}
	x.frame.unrolling--
	x.origin = origin
	if x.frame.exit == nil && x.frame.unrolling == 0 {
		x.jumped = false
	}
	if l.broken {
		passes := x.take(start)
		x.repeat(untypedValue(one, s.Pos), s.Pos, func(value) { x.out = append(x.out, passes...) })
	}
}

// while is a loop in a loop, since one alone would stop in silence after 2^32 - 1 passes.
func (x *expander) while(s *syntax.While) {
	at, most := s.Pos, untypedValue(exact.Of(math.MaxUint32), s.Pos)
	done := x.let(x.temporary("done"), untypedValue(zero, at), at)
	l := &loop{done: done.variable}
	x.repeat(most, at, func(value) {
		x.repeat(most, at, func(value) {
			if ends := x.not(x.condition(x.expr(s.Cond)), at); !ends.known || !ends.num.IsZero() {
				x.emit(&ir.If{At: x.pos(at), Cond: x.node(ends), Then: x.capture(func() {
					x.set(l.done, untypedValue(one, at), at)
					x.emit(&ir.Break{At: x.pos(at)})
				})})
			}
			x.pass(l, s.Body)
		})
		x.emit(&ir.If{At: x.pos(at), Cond: x.node(done), Then: []ir.Stmt{&ir.Break{At: x.pos(at)}}})
	})
}
