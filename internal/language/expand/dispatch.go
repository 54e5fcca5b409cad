package expand

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// kernelShare is how many of a kernel's steps count as one of its pipeline's.
const kernelShare = 10

// instance is a kernel as it was expanded for some dispatches. After a fault it has no Program.
type instance struct {
	ir.Kernel
	// takes has its host buffers, which say where each comes from.
	takes []*buffer
}

func (x *expander) dispatch(s *syntax.Dispatch) {
	f := x.kernelNamed(s.Call.Func)
	if f == nil || !x.inPipeline(s.Pos, "run a kernel") || !x.arity(s.Call, len(f.Params)) {
		return
	}
	args, known, ok := x.kernelArguments(f, s.Call)
	counts := x.operands(s.Counts...)
	if !ok {
		return
	}
	kernel := x.instance(f, known, s.Pos)
	if kernel.Program == nil {
		return
	}
	step, words := ir.Step{Kind: ir.Dispatch, Kernel: kernel.Name}, x.grid(s, counts, kernel.Program.WorkgroupSize)
	for _, taken := range kernel.takes {
		name, passed := x.argumentFor(taken, f, args, s.Pos)
		if name == "" {
			words = append(words, x.wordsOf(passed)...)
		} else if slices.Contains(step.Buffers, name) {
			x.fail(s.Pos, rule.Mismatch, source.Quote(f.Name.Text)+" uses "+source.Quote(name)+" by that name, so it cannot take it as an argument too", "let the kernel use only its parameters")
		}
		step.Buffers = append(step.Buffers, name)
	}
	x.record(step, words, s.Pos)
}

func (x *expander) kernelNamed(e syntax.Expr) (f *function) {
	var name *syntax.Name
	var in *file
	switch e := e.(type) {
	case *syntax.Name:
		if _, isParameter := x.frame.funcs[e.Text]; isParameter {
			x.fail(e.Pos, rule.Mismatch, "the `func` parameter "+source.Quote(e.Text)+" takes no grid", "pass a pipeline that runs the kernel, and call that with no grid")
			return nil
		}
		name, in = e, x.frame.file
	case *syntax.Selector:
		name, in = e.Field, x.imported(e.X)
	}
	if in != nil {
		if f = in.functions[name.Text]; f == nil {
			x.unknownCallee(name, in, func() []string { return nil })
			return nil
		}
	}
	if f == nil || f.Role != syntax.NamedKernel {
		x.fail(e.Place(), rule.Mismatch, "only a kernel takes a grid", "name a kernel, or remove the grid")
		return nil
	}
	return f
}

// kernelArguments evaluates a dispatch's arguments, and sets apart what is known of them before the run.
func (x *expander) kernelArguments(f *function, e *syntax.Call) (args []value, known given, ok bool) {
	known = given{constants: map[int]value{}, sameAs: map[int]int{}}
	if args, known.generics, ok = x.genericArguments(f, e); !ok {
		return nil, known, false
	}
	caller, callee := x.frame, &frame{file: f.file, site: x.pos(e.Pos), calls: x.frame.calls, generics: known.generics}
	for i, param := range f.Params {
		if takesFunc(param) {
			continue
		}
		x.frame = callee
		wanted := x.parameterShape(param)
		x.frame = caller
		args[i] = x.fit(args[i], wanted, "the argument")
		switch arg := args[i]; {
		case arg.class == faulty, wanted.item != nil && x.pipelineBuffer(arg) == nil:
			ok = false
		case wanted.item != nil:
			if first := slices.IndexFunc(args[:i], func(v value) bool { return v.array != nil && v.array.buffer == arg.array.buffer }); first >= 0 {
				known.sameAs[i] = first
			}
		case param.Const && !arg.known:
			x.fail(arg.at, rule.Mismatch, source.Quote(param.Name.Text)+" takes a constant", "pass one, or drop `const` from the parameter")
			ok = false
		case param.Const:
			known.constants[i] = arg.unpinned()
		default:
			args[i] = x.save(arg)
		}
	}
	return args, known, ok
}

// key is the same for dispatches that one program can serve.
func (g given) key(f *function) string {
	var key strings.Builder
	fmt.Fprintf(&key, "%p %v", f, g.sameAs)
	for _, name := range f.TypeParams {
		fmt.Fprintf(&key, " %q", g.types[name.Text])
	}
	for i, param := range f.Params {
		if target, isFunc := g.funcs[param.Name.Text]; isFunc {
			key.WriteString(" " + target.key())
		} else if param.Const {
			fmt.Fprintf(&key, " %d", g.constants[i].bits())
		}
	}
	return key.String()
}

// instance expands a kernel apart, since constants may rest on its workgroup size.
func (x *expander) instance(f *function, known given, at syntax.Pos) *instance {
	s, key, site := x.scheduler, known.key(f), x.pos(at)
	if kept := s.instances[key]; kept != nil {
		return kept
	}
	if len(s.instances) == ir.MaxKernels {
		x.overLimit(rule.Limit, fmt.Sprintf("the pipeline has more than %d kernels", ir.MaxKernels), "pass fewer different values to `const` parameters")
	}
	made := &instance{}
	s.instances[key], f.inlined = made, true
	inner := &expander{Config: x.Config, checking: true, loader: loader{trees: x.trees}}
	result, err := inner.result(x.main.Name, nil, func(main *file) {
		inner.header(main)
		inner.frame.site = site
		inner.namedKernel(inner.order[f.file.index].functions[f.Name.Text], inner.adopt(known), site)
	})
	faults, _ := errors.AsType[ir.ErrorList](err)
	for _, fault := range faults {
		x.failAt(fault.Pos, fault.Code, fault.Message, fault.Fix)
	}
	if x.work(inner.steps / kernelShare); err != nil {
		return made
	}
	if !f.file.builtIn {
		x.warnings = append(x.warnings, result.Warnings...)
	}
	made.Kernel = ir.Kernel{Name: s.freeKernelName(f.file.prefix + f.Name.Text), Program: result.Program}
	made.takes = slices.DeleteFunc(inner.buffers, func(b *buffer) bool { return !b.Access.Host() })
	s.Kernels = append(s.Kernels, made.Kernel)
	return made
}

func (s *scheduler) freeKernelName(wanted string) string {
	name := wanted
	for n := 2; slices.ContainsFunc(s.Kernels, func(k ir.Kernel) bool { return k.Name == name }); n++ {
		name = wanted + "_" + strconv.Itoa(n)
	}
	return name
}

// grid gives the workgroups on each axis.
func (x *expander) grid(s *syntax.Dispatch, counts []value, size [3]uint32) []value {
	groups := []value{word(1, s.Pos), word(1, s.Pos), word(1, s.Pos)}
	for axis, count := range counts {
		groups[axis] = x.save(x.fit(count, shape{element: ir.U32}, "the count"))
		if each := word(size[axis], s.Pos); s.Invocations {
			whole, rest := x.binary(ir.Div, groups[axis], each, s.Pos), x.binary(ir.Mod, groups[axis], each, s.Pos)
			groups[axis] = x.binary(ir.Add, whole, x.truthOf(rest), s.Pos)
		}
	}
	return groups
}

// argumentFor gives what fills one of a kernel's host buffers: the name of the pipeline's, or else a value.
func (x *expander) argumentFor(taken *buffer, f *function, args []value, at syntax.Pos) (name string, passed value) {
	switch {
	case taken.measures != nil:
		measured, _ := x.argumentFor(taken.measures, f, args, at)
		return "", x.save(x.byteLength(x.bufferNames[measured], at))
	case taken.global != nil:
		return x.main.globals[taken.global.name].buffer.Name, value{}
	}
	arg := args[slices.IndexFunc(f.Params, func(p syntax.Field) bool { return p.Name == taken.parameter.Name })]
	if arg.class != aggregate {
		return "", arg
	}
	b := arg.array.buffer
	if taken.Access.Writable() && !b.Access.Writable() {
		x.fail(arg.at, rule.NotWritable, source.Quote(f.Name.Text)+" writes to "+source.Quote(b.Name), "declare that buffer `readwrite`, or pass another")
	}
	return b.Name, value{}
}

// wordsOf gives the bytes of a saved value, as a buffer would hold them.
func (x *expander) wordsOf(v value) (words []value) {
	for i := range v.typ.Words() {
		part := v
		if v.typ.Words() > 1 {
			part = x.lane(v, i, v.at)
		}
		if isFloat(part.typ) {
			part = x.unary(ir.Bits, part, v.at)
		} else if part.typ != ir.U32 {
			part = x.cast(part, ir.U32, v.at)
		}
		words = append(words, part)
	}
	return words
}
