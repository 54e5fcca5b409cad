package expand

import (
	"slices"
	"strconv"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// callSteps charges for the frame of an inlined call.
const callSteps = 16

// function is a func or a proc.
type function struct {
	*syntax.Func
	file *file
	// id is the op's, once a func is registered; site is the use that registered it.
	id   string
	site ir.Pos
	// inlined says that a call has been expanded in place.
	inlined bool
}

// isOp reports whether a func's signature is one that an op can have. Any other is expanded at each call.
func (f *function) isOp() bool {
	single := func(t *syntax.Type) bool { return t.Element != "" && !t.Element.Narrow() }
	return len(f.TypeParams) == 0 && len(f.Results) == 1 && single(f.Results[0]) && !slices.ContainsFunc(f.Params, func(p syntax.Field) bool { return !single(p.Type) })
}

func (x *expander) impure(at syntax.Pos, deed string) value {
	return x.fail(at, rule.Impure, "a func cannot "+deed, "pass what it needs as an argument, or make the func a proc")
}

// register makes a func an op of the program, if it can be one. Its body is expanded after the kernel.
func (x *expander) register(f *function, site ir.Pos) {
	if f.site != (ir.Pos{}) {
		return
	}
	if f.site = site; len(f.Results) == 0 {
		x.failAt(f.file.pos(f.Pos), rule.Mismatch, "a func gives a value", "make "+source.Quote(f.Name.Text)+" a proc")
	}
	if !f.isOp() {
		return
	}
	base := f.file.prefix + f.Name.Text
	for f.id = base; x.opIDs[f.id]; {
		x.serial++
		f.id = base + "_" + strconv.Itoa(x.serial)
	}
	x.opIDs[f.id], x.ops = true, append(x.ops, f)
}

func (x *expander) callOp(callee *function, args []value, at syntax.Pos) value {
	if x.register(callee, x.pos(at)); callee.id == "" {
		return value{at: at}
	}
	for i, param := range callee.Params {
		args[i] = x.prefer(args[i], param.Type.Element)
	}
	x.accesses++
	return x.computed(x.callNode(callee.id, args, at), callee.Results[0].Element, at)
}

func (x *expander) callNode(id string, args []value, at syntax.Pos) *ir.Call {
	call := &ir.Call{At: x.pos(at), OpID: id, Args: make([]ir.Expr, len(args))}
	for i := range args {
		call.Args[i] = x.node(args[i])
	}
	return call
}

// op expands the body of a func.
func (x *expander) op(f *function) ir.Op {
	x.frame = &frame{file: f.file, site: f.site, pure: true}
	op := ir.Op{At: x.pos(f.Pos), ID: f.id, Params: make([]ir.Param, len(f.Params))}
	x.here = op.At
	op.Body = x.capture(func() {
		for i, param := range f.Params {
			op.Params[i] = ir.Param{Name: x.fresh(param.Name.Text), Type: param.Type.Element}
			x.bind(param.Name, value{class: stored, typ: param.Type.Element, variable: x.variables.put(variable{name: op.Params[i].Name})})
		}
		op.Result = x.node(x.body(f)[0])
	})
	return op
}

// inline expands the body of a proc, or of a func that is no op, in place of its call.
func (x *expander) inline(f *function, args []value, given generics, at syntax.Pos) (values []value) {
	x.work(callSteps + (len(args)+3*len(f.Results))*elementSteps)
	caller, origin, here := x.frame, x.multiplying(at), x.here
	callee := &frame{file: f.file, site: x.pos(at), pure: caller.pure || !f.Proc, sealed: caller.sealed || !f.Proc, calls: caller.calls + 1, generics: given}
	f.inlined = true
	if len(f.Results) > 0 {
		callee.prefix = shorten(f.Name.Text) + "_"
	}
	expand := func() {
		scope := x.enter()
		x.bindArguments(f, args, callee)
		values = x.body(f)
		x.leave(scope)
		x.frame = caller
	}
	// The variables that hold results must stay in the caller's scope.
	if len(f.Results) > 0 {
		expand()
	} else {
		x.splice(x.capture(expand), at)
	}
	x.origin, x.here = origin, here
	for i := range values {
		values[i].at, values[i].defaulted, values[i].hold = at, false, unnamed
	}
	return values
}

// needsVariables reports whether a parameter cannot simply stand for its argument. A constant stays
// one unless it is assigned, and a proc's array is the caller's own unless it has no variables to assign.
func needsVariables(arg value, assigned, inProc bool) bool {
	if arg.class != aggregate {
		return arg.class != inMemory && (assigned || !arg.stable())
	}
	a := arg.array
	switch {
	case inProc && a.shape.record == nil:
		return arg.hold == unnamed && !a.writable && (assigned || !a.table && a.shape.item.composite())
	case a.table:
		// A proc that the body calls may assign to a struct's array.
		return assigned || a.shape.record != nil && a.shape.record.hasArray
	}
	return arg.hold != unnamed || !a.writable
}

// bindArguments enters the callee's frame.
func (x *expander) bindArguments(f *function, args []value, callee *frame) {
	caller := x.frame
	for i, param := range f.Params {
		if takesFunc(param) {
			continue
		}
		x.frame = callee
		wanted := x.shapeOf(param.Type)
		x.frame = caller
		arg := x.fit(args[i], wanted, "the argument")
		if arg.class == inMemory {
			arg = viewValue(x.pin(*arg.view, arg.at), arg.at)
		}
		if needsVariables(arg, f.Assigned[param.Name.Text], f.Proc) {
			x.frame = callee
			name := x.fresh(param.Name.Text)
			x.frame = caller
			arg = x.declare(name, arg, arg.at)
		}
		x.frame, arg.defaulted = callee, false
		x.bind(param.Name, arg.unpinned())
	}
	x.frame = callee
}
