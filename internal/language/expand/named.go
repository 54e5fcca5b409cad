package expand

import (
	"maps"
	"slices"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// given is all that a dispatch says of a kernel's parameters before the run.
type given struct {
	generics
	// constants holds the arguments of `const` parameters.
	constants map[int]value
	// sameAs maps a parameter to an earlier one that gets the same buffer.
	sameAs map[int]int
}

// runsAlone reports whether a host can give a named kernel all that it takes.
func (f *function) runsAlone() bool {
	return !f.isGeneric() && !slices.ContainsFunc(f.Params, func(p syntax.Field) bool { return p.Const })
}

// loneKernel expands a named kernel that no pipeline runs.
func (x *expander) loneKernel(f *function) {
	if !f.runsAlone() {
		x.fail(f.Pos, rule.Mismatch, "only a pipeline can give "+source.Quote(f.Name.Text)+" its types, funcs and constants", "add `pipeline { ... }` with a dispatch of it, and run that")
		x.finish()
		return
	}
	x.namedKernel(f, given{}, ir.Pos{})
}

// namedKernel makes a program of a kernel. Its buffers are those of its parameters, and then those of the
// main file's that it uses.
func (x *expander) namedKernel(f *function, args given, site ir.Pos) {
	decl := &syntax.Kernel{Pos: f.Pos, Size: f.Size, Body: f.Body}
	x.kernelDecl, x.kernelParams, x.kernelFile, f.inlined = decl, f.Params, f.file, true
	own := &frame{file: f.file, site: site, generics: args.generics}
	x.frame = own
	// The parameters come first, so that they keep their names beside the file's buffers.
	buffers := make([]*buffer, len(f.Params))
	for i, param := range f.Params {
		if _, isRepeated := args.sameAs[i]; !isRepeated && !param.Const && !takesFunc(param) {
			buffers[i] = x.parameterBuffer(param)
			buffers[i].parameter = &f.Params[i]
		}
	}
	x.frame = &frame{file: x.main}
	x.listBuffers(x.main)
	x.declareParams(x.main)
	x.frame = own
	scope, values := x.enter(), make([]value, len(f.Params))
	for i, param := range f.Params {
		earlier, isRepeated := args.sameAs[i]
		switch {
		case takesFunc(param):
			continue
		case isRepeated:
			values[i] = values[earlier]
		case param.Const:
			values[i] = args.constants[i]
		default:
			values[i] = x.parameterValue(buffers[i], param)
		}
		x.bind(param.Name, values[i])
	}
	x.kernel(decl)
	x.leave(scope)
	x.protectUnwritten()
	x.finish()
}

func (x *expander) parameterBuffer(param syntax.Field) *buffer {
	b := ir.Buffer{At: x.pos(param.Name.Pos), Name: x.freeBufferName(param.Name.Text), Access: ir.ReadWrite, Element: ir.U32}
	if param.Type.Item == nil {
		b.Name, b.Access = x.freeParamName(param.Name.Text), ir.Uniform
	}
	return x.addBuffer(b)
}

// parameterShape evaluates the type of a kernel's parameter, in the kernel's frame.
func (x *expander) parameterShape(param syntax.Field) shape {
	s := x.shapeOf(param.Type)
	isBuffer := param.Type.Item != nil && param.Type.Len == nil && !param.Const
	if s.composite() && !isBuffer || s.element.Opaque() {
		x.fail(param.Type.Pos, rule.Mismatch, "a kernel takes buffers and single values, not "+s.String(), "pass its parts one by one, or put it in a buffer such as `[]u32`")
		return shape{}
	}
	return s
}

func (x *expander) parameterValue(b *buffer, param syntax.Field) value {
	s, at := x.parameterShape(param), param.Name.Pos
	switch {
	case s.faulty(), s.item != nil && !x.setElement(&b.Buffer, *s.item, param.Type.Pos):
		return value{at: at}
	case s.item != nil:
		return arrayValue(&array{name: b.Name, shape: s, buffer: b}, at)
	}
	b.Element = s.element
	return x.let(x.fresh(param.Name.Text), x.load0(b, at), at)
}

// protectUnwritten makes ReadOnly each buffer parameter that the kernel never changes.
func (x *expander) protectUnwritten() {
	written := map[string]bool{}
	for _, s := range x.out {
		ir.Walk(s, func(n ir.Node) {
			_, loads := n.(*ir.Load)
			_, measures := n.(*ir.BufLen)
			if name, touches := variant.BufferOf(n); touches && !loads && !measures {
				written[name] = true
			}
		})
	}
	for _, b := range x.buffers {
		if b.parameter != nil && b.Access == ir.ReadWrite && !written[b.Name] {
			b.Access = ir.ReadOnly
		}
	}
}

// adopt gives the same arguments in terms of this expansion's own files and structs.
func (x *expander) adopt(args given) given {
	args.types, args.funcs = maps.Clone(args.types), maps.Clone(args.funcs)
	for name, s := range args.types {
		args.types[name] = x.adoptShape(s)
	}
	for name, target := range args.funcs {
		args.funcs[name] = callable{file: x.order[target.file.index], name: target.name}
	}
	return args
}

func (x *expander) adoptShape(s shape) shape {
	switch {
	case s.item != nil:
		return arrayShape(x.adoptShape(*s.item), s.length)
	case s.record == nil:
		return s
	}
	declared, outer := s.record.declared, x.frame
	x.frame = &frame{file: x.order[declared.file.index], site: outer.site}
	defer func() { x.frame = outer }()
	return shape{record: x.recordOf(&syntax.Type{Pos: declared.Pos, Name: declared.Name})}
}
