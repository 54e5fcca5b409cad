package expand

import (
	"slices"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// exit is how the func or proc of a frame returns.
type exit struct {
	label
	shapes []shape
	// direct says that the only return ends the body, so results need no variables.
	direct  bool
	results []value
}

// body expands a func or proc whose parameters are bound, and gives its results.
func (x *expander) body(f *function) []value {
	list := f.Body.List
	e := &exit{results: make([]value, len(f.Results)), shapes: make([]shape, len(f.Results))}
	x.frame.exit = e
	if len(list) > 0 && f.Returns == 1 {
		_, e.direct = list[len(list)-1].(*syntax.Return)
	}
	for i, t := range f.Results {
		if e.shapes[i] = x.shapeOf(t); !e.direct {
			e.results[i] = x.declare(x.temporary("result"), x.zeroOf(e.shapes[i], t.Pos), t.Pos)
		}
	}
	if len(f.Results) > 0 && !alwaysReturns(f.Body) {
		x.fail(f.Pos, rule.Mismatch, source.Quote(f.Name.Text)+" can end without a result", "end it with `return`")
	}
	start := len(x.out)
	x.statements(list)
	x.land(&e.label, start)
	return e.results
}

func alwaysReturns(s syntax.Stmt) bool {
	switch s := s.(type) {
	case *syntax.Return:
		return true
	case *syntax.Block:
		return len(s.List) > 0 && alwaysReturns(s.List[len(s.List)-1])
	case *syntax.If:
		mayFall := func(arm syntax.Arm) bool { return !alwaysReturns(arm.Then) }
		return s.Else != nil && alwaysReturns(s.Else) && !slices.ContainsFunc(s.Arms, mayFall)
	case *syntax.Switch:
		mayFall := func(c *syntax.Case) bool { return c.Breaks || !alwaysReturns(c.Body) }
		return s.Default != nil && !mayFall(s.Default) && !slices.ContainsFunc(s.Cases, mayFall)
	}
	return false
}

func (x *expander) returnStmt(s *syntax.Return) {
	e := x.frame.exit
	if e == nil {
		if len(s.Values) > 0 {
			x.fail(s.Pos, rule.Mismatch, "a kernel returns no value", "store it in a `readwrite` buffer")
		}
		x.emit(&ir.Return{At: x.pos(s.Pos)})
		// Outside an unrolled loop what follows is kept, so that a printed program reads back whole.
		x.jumped = x.frame.unrolling > 0
		return
	}
	values := x.values(s.Values, len(e.results), s.Pos)
	var places []place
	for i := range values {
		if values[i] = x.fit(values[i], e.shapes[i], "the result"); values[i].class == aggregate && values[i].array.buffer != nil {
			values[i] = x.fail(values[i].at, rule.Mismatch, "a proc cannot return a buffer", "let the caller pass it")
		}
		places = append(places, place{whole: e.results[i], at: s.Pos})
	}
	if e.direct {
		for i, v := range values {
			// The proc's own arrays end with it, so they need no copy.
			if v.class == aggregate && !v.stable() && v.array.owner != x.frame {
				values[i] = x.copyOf(v)
			}
		}
		e.results = values
		return
	}
	x.assignAll(places, values)
	x.jump(&e.label, s.Pos)
}
