package read

import (
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/evidence/prove/model"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

// results reads a call of a built-in function, or of one that the target's templates define.
func (f *frame) results() []value {
	name := f.calleeName()
	builtIns, defined := f.Model.Named(name), f.declarations().functions[name]
	if len(builtIns) == 0 && len(defined) == 0 {
		refuse("no model of `%s`", name)
	}
	if len(builtIns) > 0 && len(defined) > 0 {
		refuse("a template defines `%s`, which the language has too", name)
	}
	instance := model.Untyped
	if len(defined) > 0 && f.accept("[") {
		instance = f.needType()
		f.expect("]")
	}
	f.expect("(")
	var args []value
	for outputs := len(builtIns) > 0 && builtIns[0].Outputs; len(args) == 0 || f.accept(","); {
		if outputs && len(args) == len(builtIns[0].Params) {
			f.writeOutputs(f.builtIn(f.choose(name, args, true), args))
			return nil
		}
		args = append(args, f.expression())
	}
	f.expect(")")
	if len(defined) > 0 {
		return []value{f.call(name, defined, instance, args)}
	}
	if builtIns[0].Outputs {
		refuse("`%s` lacks its outputs", name)
	}
	return f.builtIn(f.choose(name, args, true), args)
}

// calleeName takes a name, with the type that follows in one such as bitcast<i32>.
func (f *frame) calleeName() string {
	name := f.name()
	if f.accept("<") {
		name += "<" + f.needType().String() + ">"
		f.expect(">")
	}
	return name
}

func (f *frame) writeOutputs(results []value) {
	for i, result := range results {
		if i > 0 {
			f.expect(",")
		}
		f.assign(f.name(), result)
	}
	f.expect(")")
}

// overload gives the index of the one signature that takes the arguments: as they are, else
// promoted, else converted. A call that several would take is refused, whatever the language prefers.
func (f *frame) overload(name string, signatures [][]model.Type, args []value, converting bool) int {
	var given []model.Type
	for _, arg := range args {
		given = append(given, arg.Type)
	}
	fits := []func(from, to model.Type) bool{
		func(from, to model.Type) bool { return from == to },
		func(from, to model.Type) bool { return from == to || from == model.Untyped && to != model.Bool },
		func(from, to model.Type) bool {
			return from == to || f.Model.Promotes && from == model.Bool && to == model.I32
		},
		func(from, to model.Type) bool { return converting && len(signatures) == 1 && f.converts(from, to) },
	}
	for _, fit := range fits {
		takes := func(params []model.Type) bool { return slices.EqualFunc(given, params, fit) }
		if first := slices.IndexFunc(signatures, takes); first >= 0 && !slices.ContainsFunc(signatures[first+1:], takes) {
			return first
		}
	}
	refuse("no model of `%s%s`", name, model.List(given))
	return -1
}

func (f *frame) choose(name string, args []value, converting bool) *model.Operation {
	found := f.Model.Named(name)
	signatures := make([][]model.Type, len(found))
	for i, operation := range found {
		signatures[i] = operation.Params
	}
	// The language may have overloads that its model leaves out, so only the intrinsics, which have none, convert freely.
	return found[f.overload(name, signatures, args, converting && strings.HasPrefix(name, "__"))]
}

func (f *frame) builtIn(operation *model.Operation, args []value) (results []value) {
	terms := make([]term.Term, len(args))
	for i, arg := range args {
		terms[i] = f.coerce(arg, operation.Params[i])
	}
	for i, result := range f.apply(operation, f.live, terms) {
		results = append(results, typed(operation.Results[i], result))
	}
	return results
}

// function is a frame that has read a function's header, and stands at its body.
type function struct {
	*frame
	// instance is the type argument that the call states, or Untyped.
	instance model.Type
	names    []string
	params   []model.Type
}

func (f *frame) call(name string, definitions [][]string, instance model.Type, args []value) value {
	defer f.descend()()
	functions, signatures := make([]*function, len(definitions)), make([][]model.Type, len(definitions))
	for i, tokens := range definitions {
		functions[i] = &function{frame: f.newFrame(tokens, term.True), instance: instance}
		functions[i].header(args)
		signatures[i] = functions[i].params
	}
	callee := functions[f.overload(name, signatures, args, true)]
	for i, arg := range args {
		callee.define(callee.names[i], typed(callee.params[i], f.coerce(arg, callee.params[i])))
	}
	first := len(f.hazards)
	callee.statement()
	callee.expect("")
	f.hazard(callee.live, "`"+name+"` ends with no result")
	for i := first; i < len(f.hazards); i++ {
		f.hazards[i].When = term.And(f.live, f.hazards[i].When)
	}
	return callee.returned.value
}

// header reads a function up to its body. A type parameter takes the type of its first typed argument.
func (f *function) header(args []value) {
	f.generic = map[string]model.Type{}
	result := f.typeParameters()
	f.expect("(")
	for more := true; more; more = f.accept(",") {
		f.parameter(args)
	}
	f.expect(")")
	if f.Model.Syntax != model.C {
		f.accept("->")
		result = f.at
		f.needType()
	}
	body := f.at
	f.at = result
	f.returned, f.at = unset(f.needType()), body
}

// typeParameters reads up to the parameters. In C it gives the place of the result's type.
func (f *function) typeParameters() (result int) {
	if f.Model.Syntax == model.C {
		if f.accept("template") {
			f.expect("<")
			f.accept("typename", "class")
			f.generic[f.name()] = f.instance
			f.expect(">")
		}
		result = f.at
		f.needType()
		f.name()
		return result
	}
	if !f.accept("fn", "func") {
		f.unexpected()
	}
	if f.name(); f.peek() == "[" {
		if list := f.group(); len(list) > 1 {
			f.generic[list[1]] = f.instance
		}
	}
	return 0
}

func (f *function) parameter(args []value) {
	first := len(f.names)
	if f.Model.Syntax != model.C {
		for more := true; more; more = f.accept(",") {
			f.names = append(f.names, f.name())
		}
		f.accept(":")
	}
	f.skipQualifiers()
	for i := first; i < min(max(len(f.names), first+1), len(args)); i++ {
		if f.generic[f.peek()] == model.Untyped {
			f.generic[f.peek()] = args[i].Type
		}
	}
	t := f.needType()
	if f.Model.Syntax == model.C {
		f.names = append(f.names, f.name())
	}
	for len(f.params) < len(f.names) {
		f.params = append(f.params, t)
	}
}
