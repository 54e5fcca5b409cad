package expand

import (
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// label is the end of a pass, a case or a body, to which `continue`, `break` or `return` jumps.
//
// The IR has no such jump. Each is emitted as a placeholder, and land then puts what follows under
// the test of a flag that the jump sets. Every test has a flag of its own: a variable is uniform or
// not as a whole, and a divergent jump must not spoil a barrier that it cannot skip.
type label struct {
	jumps map[ir.Stmt]bool
	at    syntax.Pos
}

func (x *expander) jump(to *label, at syntax.Pos) {
	if to.jumps == nil {
		to.jumps = map[ir.Stmt]bool{}
	}
	placeholder := &ir.Block{At: x.pos(at)}
	x.emit(placeholder)
	to.jumps[placeholder], to.at, x.jumped = true, at, true
}

// land resolves the jumps in the statements emitted since out had this length.
func (x *expander) land(to *label, start int) {
	if to.jumps == nil {
		return
	}
	x.skipAfterJumps(to, x.take(start), position{})
	x.jumped = false
}

// skipFlag says that a jump has left one statement.
type skipFlag struct {
	// variable is nil until a jump is found.
	variable *variable
	// outer is the next flag that the same jumps must set.
	outer *skipFlag
}

// position is where a list of statements stands.
type position struct {
	// flags are those that a jump sets. There are none where the label follows at once.
	flags *skipFlag
	// breaks says that the list is in a loop that a jump leaves by Break.
	breaks bool
}

// skipAfterJumps emits a list with its jumps resolved.
func (x *expander) skipAfterJumps(to *label, list []ir.Stmt, where position) {
	for i, s := range list {
		x.work(1)
		if to.jumps[s] {
			x.takeJump(to, where)
			return
		}
		rest := list[i+1:]
		// `if c { ...; jump }; rest` needs no flag as `if c { ... } else { rest }`.
		if s, isIf := s.(*ir.If); isIf && !where.breaks && len(s.Otherwise) == 0 && len(s.Then) > 0 && to.jumps[s.Then[len(s.Then)-1]] {
			s.Otherwise, rest = rest, nil
		}
		flag := x.skipWithin(to, s, where, len(rest) > 0)
		switch {
		case flag != nil && where.breaks:
			x.emit(&ir.If{At: x.pos(to.at), Cond: x.node(flag.read(to)), Then: []ir.Stmt{&ir.Break{At: x.pos(to.at)}}})
		case len(rest) == 0:
			return
		case flag != nil:
			x.emit(x.unless(flag.read(to), x.resolved(to, rest, where)))
			return
		}
	}
}

func (x *expander) resolved(to *label, list []ir.Stmt, where position) []ir.Stmt {
	start := len(x.out)
	x.skipAfterJumps(to, list, where)
	return x.take(start)
}

func (x *expander) takeJump(to *label, where position) {
	for flag := where.flags; flag != nil; flag = flag.outer {
		if flag.variable == nil {
			flag.variable = &variable{name: x.temporary("skip")}
		}
		x.set(flag.variable, untypedValue(one, to.at), to.at)
	}
	if where.breaks {
		x.emit(&ir.Break{At: x.pos(to.at)})
	}
}

// skipWithin emits a statement with the jumps in its bodies resolved, and gives the flag that they
// set for it, if any. In a spec without Break, a loop that has been left runs its other passes empty.
func (x *expander) skipWithin(to *label, s ir.Stmt, where position, followed bool) *skipFlag {
	loop, isLoop := s.(*ir.Loop)
	inner, tested := where, followed && !where.breaks
	if isLoop {
		inner.breaks = x.allows(&ir.Break{})
		tested = followed || where.breaks || !inner.breaks
	}
	var flag *skipFlag
	variant.Children(s, func(*ir.Expr) {}, func(body *[]ir.Stmt) {
		if tested && flag == nil {
			flag = &skipFlag{outer: where.flags}
			inner.flags = flag
		}
		*body = x.resolved(to, *body, inner)
	})
	if flag == nil || flag.variable == nil {
		x.out = append(x.out, s)
		return nil
	}
	if isLoop && !inner.breaks {
		loop.Body = []ir.Stmt{x.unless(flag.read(to), loop.Body)}
	}
	x.let(flag.variable.name, untypedValue(zero, to.at), to.at)
	x.out = append(x.out, s)
	return flag
}

func (f *skipFlag) read(to *label) value {
	return value{class: stored, typ: ir.U32, variable: f.variable, at: to.at}
}

func (x *expander) unless(flag value, body []ir.Stmt) ir.Stmt {
	return &ir.If{At: x.pos(flag.at), Cond: x.node(x.not(flag, flag.at)), Then: body}
}
