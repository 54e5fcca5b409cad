package expand

import (
	"slices"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// meetingSince gives the spec version of each call at which a workgroup's invocations meet.
var meetingSince = map[string]ir.Version{
	spelling.TeamShuffle: (&ir.TeamShuffle{}).Since(),
	spelling.TeamBallot:  (&ir.TeamBallot{}).Since(),
	spelling.UniformLoad: (&ir.UniformLoad{}).Since(),
}

// meeting expands one of those calls.
func (x *expander) meeting(name string, e *syntax.Call) value {
	x.accesses++
	x.needsWorkgroup(e.Pos)
	if x.frame.sealed {
		return x.impure(e.Pos, "call `"+name+"`")
	}
	switch {
	case name == spelling.TeamShuffle && x.arity(e, 2):
		args := x.operands(e.Args...)
		given, lane := x.copyable(args[0]), x.fit(args[1], shape{element: ir.U32}, "the team lane")
		if given.class == aggregate {
			lane = x.save(lane)
		}
		return x.shuffle(given, lane, e.Pos)
	case name == spelling.TeamBallot && x.arity(e, 1):
		return x.computed(&ir.TeamBallot{At: x.pos(e.Pos), Cond: x.node(x.scalar(x.expr(e.Args[0])))}, ir.U32, e.Pos)
	case name == spelling.UniformLoad && x.arity(e, 1):
		return x.uniformLoad(x.reference(e.Args[0]), e.Pos)
	}
	return value{at: e.Pos}
}

// shuffle moves an array or a struct part by part.
func (x *expander) shuffle(given, lane value, at syntax.Pos) value {
	if given.class != aggregate {
		given = x.concrete(given)
		return x.computed(&ir.TeamShuffle{At: x.pos(at), Value: x.node(given), Lane: x.node(lane)}, given.typ, at)
	}
	x.work(len(given.array.elements) * elementSteps)
	parts := slices.Clone(given.array.elements)
	for i := range parts {
		parts[i] = x.shuffle(given.part(i, at), lane, at)
	}
	return x.compositeValue(given.array.shape, parts, at)
}

func (x *expander) uniformLoad(element value, at syntax.Pos) value {
	if element.class == inMemory {
		part := *element.view
		part.uniform = true
		return x.loadView(part, at)
	}
	if _, isLoad := element.expr.(*ir.Load); !isLoad && element.class != faulty {
		return x.fail(element.at, rule.Mismatch, "`"+spelling.UniformLoad+"` reads an element of a workgroup buffer", "write `"+spelling.UniformLoad+"(name[i])`")
	}
	return x.asUniform(element, at)
}

// asUniform turns a value that is a Load into a UniformLoad.
func (x *expander) asUniform(loaded value, at syntax.Pos) value {
	if load, isLoad := loaded.expr.(*ir.Load); isLoad {
		loaded.expr = &ir.UniformLoad{At: x.pos(at), Buffer: load.Buffer, Index: load.Index}
	}
	return loaded
}
