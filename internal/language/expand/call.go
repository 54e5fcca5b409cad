package expand

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/library"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// results is what a call gives. All but procs and some funcs give a single value, which needs no list.
type results struct {
	single value
	list   []value
	isList bool
}

// all lists the results. After a fault there are as many as are wanted.
func (r results) all(wanted int) []value {
	switch {
	case r.isList:
		return r.list
	case r.single.class == faulty:
		return make([]value, wanted)
	}
	return []value{r.single}
}

func (x *expander) call(e *syntax.Call) results {
	var callee *function
	switch name := e.Func.(type) {
	case *syntax.Name:
		x.work(len(name.Text) / nameBytesPerStep)
		if target, isFunc := x.frame.funcs[name.Text]; isFunc {
			return x.callThrough(target, e)
		}
		if to := x.frame.types[name.Text].loaded(); to.element != "" {
			return results{single: x.conversion(to.element, e)}
		}
		if callee = x.frame.file.functions[name.Text]; !name.Quoted && !x.hidesBuiltin(callee) {
			if name.Text == Assert || name.Text == Print {
				x.debug(name.Text, e)
				return results{isList: true}
			}
			if callee == nil && (name.Text == clearName || name.Text == sameName) {
				return x.pipelineCall(name.Text, e)
			}
			if v, found := x.builtin(name.Text, e); found {
				return results{single: v}
			}
			if slices.Contains(library.PreludeNames(), name.Text) {
				return x.prelude(name.Text, e)
			}
		}
		if callee == nil {
			return results{single: x.unknownCallee(name, x.frame.file, BuiltinNames)}
		}
	case *syntax.Selector:
		from := x.imported(name.X)
		if from == nil {
			return results{single: x.primitive(dotted(name), e)}
		}
		x.work(len(name.Field.Text) / nameBytesPerStep)
		if callee = from.functions[name.Field.Text]; callee == nil {
			return results{single: x.unknownCallee(name.Field, from, func() []string { return nil })}
		}
	default:
		return results{single: x.fail(e.Pos, rule.None, "only a name can be called", "put an operator before the parenthesis")}
	}
	if x.probing {
		return x.orDeclared(callee, x.callDeclared(callee, e))
	}
	return x.callDeclared(callee, e)
}

func (x *expander) callDeclared(callee *function, e *syntax.Call) results {
	switch {
	case callee.Role == syntax.NamedKernel:
		x.fail(e.Pos, rule.Mismatch, "the kernel "+source.Quote(callee.Name.Text)+" needs a grid", "in a pipeline, write `groups(n)` or `invocations(n)` after the call")
	case callee.Role == syntax.NamedPipeline && !x.inPipeline(e.Pos, "call a pipeline"):
	case !callee.isGeneric() && callee.Proc:
		return x.invoke(callee, x.arguments(e.Args), generics{}, e)
	case !callee.isGeneric():
		return x.invoke(callee, x.operands(e.Args...), generics{}, e)
	case x.arity(e, len(callee.Params)):
		if args, given, ok := x.genericArguments(callee, e); ok {
			return x.invoke(callee, args, given, e)
		}
	}
	return results{single: value{at: e.Pos}}
}

// hidesBuiltin reports whether a call without quotes reaches a func or proc, which may be nil. One
// that is declared in quotes leaves the builtin to printed programs, where those can need it.
func (x *expander) hidesBuiltin(f *function) bool {
	if f == nil {
		return false
	}
	name := f.Name.Text
	if !f.Name.Quoted || name == clampName || f.Proc && (name == Assert || name == Print) {
		return true
	}
	// A printed program states its spec. Any other may be older than the builtin.
	known := leastDefaultSpec
	if x.statesSpec && x.program.Spec.Includes(known) {
		known = x.program.Spec
	}
	return !known.Includes(builtinSince(name))
}

func (x *expander) singleCall(e *syntax.Call) value {
	got := x.call(e)
	if got.isList && len(got.list) == 0 {
		return x.fail(e.Pos, rule.Mismatch, "the call gives 0 values where one is needed", "make the call a statement")
	}
	if got.isList {
		return x.fail(e.Pos, rule.Mismatch, fmt.Sprintf("the call gives %d values where one is needed", len(got.list)),
			"make the call a statement, with a name for each value")
	}
	return got.single
}

func (x *expander) unknownCallee(name *syntax.Name, in *file, others func() []string) value {
	if in.types[name.Text] != nil {
		return x.fail(name.Pos, rule.OpID, source.Quote(name.Text)+" is a struct, which cannot be called", "write a literal with braces, as in `"+name.Text+"{}`")
	}
	choices := func() []string { return append(others(), slices.Sorted(maps.Keys(in.functions))...) }
	return x.fail(name.Pos, rule.OpID, "no func or proc is named "+source.Quote(name.Text), x.suggest(name.Text, choices, in.missingNameFix("declare it")))
}

// missingNameFix gives another fix for the library, to which a user can add nothing.
func (f *file) missingNameFix(usual string) string {
	if f.builtIn {
		return "use a name that the manual lists for this part of the library, or declare your own"
	}
	return usual
}

// prelude calls the proc of a built-in name that suits the first argument with a type.
func (x *expander) prelude(name string, e *syntax.Call) results {
	args, at := x.arguments(e.Args), shape{element: ir.U32}
	for _, arg := range slices.Backward(args) {
		if s := arg.shape(); s.item != nil {
			at = *s.item
		} else if !s.faulty() {
			at = s
		}
	}
	procs := x.libraryFile(library.Prelude).functions
	if callee := procs[name+"_"+at.String()]; callee != nil {
		return x.invoke(callee, args, generics{}, e)
	}
	var types []string
	for proc := range procs {
		if t, found := strings.CutPrefix(proc, name+"_"); found {
			types = append(types, t)
		}
	}
	slices.Sort(types)
	return results{single: x.fail(e.Pos, rule.Operands, "`"+name+"` does not take "+at.String(), "use "+strings.Join(types, " or "))}
}

func (x *expander) invoke(callee *function, args []value, given generics, e *syntax.Call) results {
	if !x.arity(e, len(callee.Params)) {
		return results{single: value{at: e.Pos}}
	}
	if !callee.Proc && (callee.isOp() || len(callee.Results) == 0) {
		return results{single: x.callOp(callee, args, e.Pos)}
	}
	if x.frame.calls >= limit.CallDepth {
		x.tooDeepCalls(callee.Name.Text, e.Pos)
	}
	values := x.inline(callee, args, given, e.Pos)
	if len(values) == 1 {
		return results{single: values[0]}
	}
	return results{list: values, isList: true}
}

func (x *expander) tooDeepCalls(name string, at syntax.Pos) {
	x.origin = x.pos(at)
	x.overLimit(rule.CallDepth, fmt.Sprintf("%s calls itself, or procs nest more than %d deep", source.Quote(name), limit.CallDepth), "use a loop")
}
