package expand

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/exact"
	"github.com/isobyte/isobyte/internal/language/syntax"
)

// generics is what one call gives the type parameters and the `func` parameters of its callee.
type generics struct {
	types map[string]shape
	funcs map[string]callable
}

// callable is the name of a func, a proc or a built-in, with the file in which it has that meaning.
type callable struct {
	file *file
	name syntax.Expr
}

// key differs for any two that may mean different things.
func (c callable) key() string {
	if member, isImported := c.name.(*syntax.Selector); isImported {
		return fmt.Sprintf("%d %q.%q", c.file.index, member.X.(*syntax.Name).Text, member.Field.Text)
	}
	// Quotes choose between a built-in and a func of the same name.
	name := c.name.(*syntax.Name)
	return fmt.Sprintf("%d %q %t", c.file.index, name.Text, name.Quoted && slices.Contains(BuiltinNames(), name.Text))
}

func takesFunc(p syntax.Field) bool { return p.Type.Func }

func (f *function) isGeneric() bool {
	return len(f.TypeParams) > 0 || slices.ContainsFunc(f.Params, takesFunc)
}

// genericArguments evaluates the arguments of a call with the right number of them. The place of a func
// holds no value.
func (x *expander) genericArguments(f *function, e *syntax.Call) (args []value, given generics, ok bool) {
	given, ok = generics{types: map[string]shape{}, funcs: map[string]callable{}}, true
	var valued []syntax.Expr
	for i, param := range f.Params {
		if !takesFunc(param) {
			valued = append(valued, e.Args[i])
			continue
		}
		named, isName := x.callable(e.Args[i])
		given.funcs[param.Name.Text], ok = named, ok && isName
	}
	if f.Proc {
		args = x.arguments(valued)
	} else {
		args = x.operands(valued...)
	}
	for i, param := range f.Params {
		if takesFunc(param) {
			args = slices.Insert(args, i, value{})
		}
	}
	for _, name := range f.TypeParams {
		found := x.infer(f, name, args, e.Pos)
		given.types[name.Text], ok = found, ok && !found.faulty()
	}
	return args, given, ok
}

func (x *expander) callable(e syntax.Expr) (_ callable, ok bool) {
	switch e := e.(type) {
	case *syntax.Name:
		if passedOn, found := x.frame.funcs[e.Text]; found {
			return passedOn, true
		}
		ok = x.findLocal(e.Text) == nil && (x.frame.file.functions[e.Text] != nil || slices.Contains(BuiltinNames(), e.Text))
	case *syntax.Selector:
		from := x.imported(e.X)
		ok = from != nil && from.functions[e.Field.Text] != nil
	}
	if !ok {
		x.fail(e.Place(), rule.Mismatch, "the argument is not the name of a func, a proc or a built-in", "pass one such as `max`, or declare a func and pass its name")
	}
	return callable{file: x.frame.file, name: e}, ok
}

// infer finds a type parameter from the first array that shows it, or else the first value that has a
// type, or else the default type of a number.
func (x *expander) infer(f *function, name *syntax.Name, args []value, at syntax.Pos) shape {
	var ofValue, ofNumber shape
	mentioned := false
	for i, param := range f.Params {
		t, s := param.Type, args[i].shape()
		for t.Item != nil && s.item != nil {
			t, s = t.Item, *s.item
		}
		if t.Name == nil || t.From != nil || t.Name.Text != name.Text {
			continue
		}
		switch mentioned = true; {
		case t != param.Type:
			return s
		case args[i].flexible() && ofNumber.faulty():
			ofNumber = x.concrete(args[i]).shape()
		case ofValue.faulty():
			ofValue = s
		}
	}
	switch {
	case !ofValue.faulty():
		return ofValue
	case !ofNumber.faulty():
		return ofNumber
	case !mentioned:
		x.fail(at, rule.Mismatch, "no argument shows the type "+source.Quote(name.Text)+" of "+source.Quote(f.Name.Text),
			"pass a buffer or an array where the parameter is one, and use the type in some parameter")
	default:
		for _, arg := range args {
			x.drop(arg)
		}
	}
	return shape{}
}

// typeParameter gives what a type stands for, if it is a type parameter.
func (x *expander) typeParameter(t *syntax.Type) (_ shape, found bool) {
	if t == nil || t.Name == nil || t.From != nil {
		return shape{}, false
	}
	s, found := x.frame.types[t.Name.Text]
	return s, found
}

// variableShape is shapeOf for an array of variables, which holds a narrow type parameter as it is loaded.
func (x *expander) variableShape(t *syntax.Type) shape { return x.asLoaded(t, x.shapeOf(t)) }

func (x *expander) asLoaded(t *syntax.Type, s shape) shape {
	if _, isParameter := x.typeParameter(t); isParameter {
		return s.loaded()
	}
	if t.Item == nil || s.item == nil {
		return s
	}
	return arrayShape(x.asLoaded(t.Item, *s.item), s.length)
}

// typeTest gives the comparison of an expression with other types, or nil unless it is a type parameter.
func (x *expander) typeTest(e syntax.Expr) func(syntax.Expr) value {
	name, isName := e.(*syntax.Name)
	if !isName || x.frame.types == nil || x.findLocal(name.Text) != nil {
		return nil
	}
	tested, found := x.frame.types[name.Text]
	if !found {
		return nil
	}
	return func(other syntax.Expr) value {
		t := syntax.TypeNamed(other)
		if t == nil {
			return x.fail(other.Place(), rule.Mismatch, "the type "+source.Quote(name.Text)+" is compared with a value", "name a type, such as `u32`")
		}
		s := x.innerShape(t)
		if s.faulty() {
			return value{at: other.Place()}
		}
		return untypedValue(exact.OfTruth(s.accepts(tested)), other.Place())
	}
}

// callThrough calls what a `func` parameter names, as if the call stood where that name was written.
func (x *expander) callThrough(target callable, e *syntax.Call) results {
	args, caller := x.arguments(e.Args), x.frame
	if caller.calls >= limit.CallDepth {
		x.tooDeepCalls(dotted(target.name), e.Pos)
	}
	x.frame = &frame{file: target.file, site: x.pos(e.Pos), pure: caller.pure, sealed: caller.sealed, calls: caller.calls + 1}
	scope, call := x.enter(), &syntax.Call{Func: target.name}
	call.Pos = target.name.Place()
	for i, arg := range args {
		name := &syntax.Name{Text: "%" + strconv.Itoa(i)}
		name.Pos = call.Pos
		x.bind(name, arg)
		call.Args = append(call.Args, name)
	}
	got := x.call(call)
	x.leave(scope)
	x.frame, got.single.at = caller, e.Pos
	return got
}
