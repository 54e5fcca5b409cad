package expand

import (
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

func (x *expander) standInForParams(f *syntax.Func, signed *syntax.Name) {
	x.frame.types = map[string]shape{}
	for _, name := range f.TypeParams {
		x.frame.types[name.Text] = shape{element: ir.U32}
	}
	if signed != nil {
		x.frame.types[signed.Text] = shape{element: ir.I32}
	}
	if f.Role != syntax.NamedKernel {
		x.frame.exit = &exit{}
	}
	for _, param := range f.Params {
		if !takesFunc(param) {
			x.bind(param.Name, x.standIn(param.Type, false))
		}
	}
}

// declareOnly binds the names of a statement, for a probe.
func (x *expander) declareOnly(s syntax.Stmt) {
	switch s := s.(type) {
	case *syntax.Const:
		x.localConst(s)
	case *syntax.Var:
		if s.Type == nil {
			x.varDecl(s)
			return
		}
		for _, name := range s.Names {
			x.bind(name, x.standIn(s.Type, false))
		}
	case *syntax.Buffer:
		if s.Type != nil {
			x.bind(s.Name, x.standIn(s.Type, true))
		}
	case *syntax.Temporary:
		x.bind(s.Name, x.standIn(s.Type, true))
	case *syntax.For:
		if s.Unroll {
			x.frame.unrolling++
			x.bind(s.Var, untypedValue(x.unrollBound(s.From).num, s.Pos))
		} else {
			x.bind(s.Var, counter(s.Var.Text, s.Pos))
		}
	case *syntax.Broken:
		for _, name := range s.Names {
			x.bind(name, value{})
		}
	}
}

// standIn gives some value of a written type. An array whose length is not known becomes a buffer.
func (x *expander) standIn(t *syntax.Type, isBuffer bool) value {
	s := x.shapeOf(t)
	if s.faulty() && t.Item != nil {
		if item := x.innerShape(t.Item); !item.faulty() {
			s = arrayShape(item, anyLength)
		}
	}
	if s.item == nil || !isBuffer && s.length != anyLength && !s.innermost().element.Narrow() {
		return x.someVariable(s, t.Pos)
	}
	b := x.addBuffer(ir.Buffer{Name: x.temporary("buffer"), Access: ir.ReadWrite})
	if !x.setElement(&b.Buffer, *s.item, t.Pos) {
		return value{at: t.Pos}
	}
	return arrayValue(&array{name: b.Name, shape: s, buffer: b}, t.Pos)
}

func (x *expander) someVariable(s shape, at syntax.Pos) value {
	return x.declare(x.temporary("some"), x.zeroOf(s.loaded(), at), at)
}

// orDeclared gives a probe the results that a signature states, where the call itself has a fault.
func (x *expander) orDeclared(f *function, got results) results {
	values, caller := got.all(len(f.Results)), x.frame
	if len(values) != len(f.Results) || len(values) == 0 {
		return got
	}
	x.frame = &frame{file: f.file, site: caller.site, calls: caller.calls}
	for i, t := range f.Results {
		if values[i].shape().faulty() && !values[i].flexible() {
			values[i] = x.standIn(t, false)
		}
	}
	if x.frame = caller; len(values) == 1 {
		return results{single: values[0]}
	}
	return results{list: values, isList: true}
}
