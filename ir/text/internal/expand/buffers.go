package expand

import (
	"strconv"
	"strings"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/internal/spelling"
	"github.com/isobyte/isobyte/ir/text/internal/syntax"
)

type buffer struct {
	ir.Buffer
	// bound says that the source states the binding.
	bound bool
}

// declareBuffers lists the buffers in source order, and then loads each param into a variable.
func (x *expander) declareBuffers(main *file) {
	for _, decl := range main.Decls {
		if decl, isBuffer := decl.(*syntax.Buffer); isBuffer && main.globals[decl.Name.Text].decl == decl {
			x.addBuffer(ir.Buffer{At: x.pos(decl.Pos), Name: decl.Name.Text, Access: decl.Access, Element: ir.U32})
		}
	}
	for _, b := range x.buffers {
		if g := main.globals[b.Name]; x.global(g, g.decl.Place()).class == faulty && x.reported != nil {
			x.reported[b.At] = true
		}
	}
	for _, decl := range main.Decls {
		if decl, isParam := decl.(*syntax.Param); isParam && main.globals[decl.Name.Text].decl == decl {
			main.globals[decl.Name.Text].lazy = lazy{started: true, finished: true, value: x.param(decl)}
		}
	}
}

func (x *expander) addBuffer(b ir.Buffer) *buffer {
	x.here = b.At
	x.count()
	added := &buffer{Buffer: b}
	x.buffers, x.bufferNames[b.Name] = append(x.buffers, added), added
	return added
}

func (x *expander) bufferDecl(decl *syntax.Buffer) value {
	b, name := x.bufferNames[decl.Name.Text], source.Quote(decl.Name.Text)
	word := spelling.Access(decl.Access)
	switch {
	case decl.Access == ir.Constant && decl.Values != nil:
		table := x.constant(decl.Values, "the contents of "+name)
		if table.class != aggregate {
			return x.wrongKind(table, "a table such as `[]u32{1, 2}`")
		}
		b.Element, b.Values = table.array.element, table.array.bits()
	case decl.Access == ir.Constant:
		return x.fail(decl.Pos, rule.Mismatch, name+" has no values", "write `"+word+" name = []u32{1, 2}`")
	case decl.Values != nil:
		return x.fail(decl.Pos, rule.Mismatch, "a "+word+" buffer takes no values", "write `"+word+" name []u32`, or use `const` for a table")
	case decl.Access.Host() && decl.Type.Len != nil:
		return x.fail(decl.Type.Pos, rule.Mismatch, "the host gives the length of "+name, "leave the brackets empty")
	case !decl.Access.Host() && (decl.Type.Len == nil || decl.Binding != nil):
		return x.fail(decl.Pos, rule.Mismatch, "a "+word+" buffer has a length and no binding", "write `"+word+" name [64]u32`")
	default:
		b.Element = decl.Type.Element
		if !x.setNumber(&b.Count, decl.Type.Len, "the length") || !x.setNumber(&b.Binding, decl.Binding, "the binding") {
			return value{}
		}
		b.bound = decl.Binding != nil
	}
	return arrayValue(&array{name: b.Name, element: b.Element, buffer: b}, decl.Pos)
}

// setNumber evaluates an optional constant, and reports whether it had no fault.
func (x *expander) setNumber(field *uint32, e syntax.Expr, what string) bool {
	if e == nil {
		return true
	}
	v := x.constantAs(e, ir.U32, what)
	*field = uint32(v.num.Bits())
	return v.known
}

func (x *expander) param(decl *syntax.Param) value {
	if decl.Type.Array || decl.Type.Element.Opaque() {
		return x.fail(decl.Type.Pos, rule.Mismatch, "a param is one value", "declare a `uniform` buffer for more")
	}
	b := x.addBuffer(ir.Buffer{At: x.pos(decl.Pos), Name: ir.ParamBuffer(decl.Name.Text), Access: ir.Uniform, Element: decl.Type.Element})
	v := x.let(x.fresh(decl.Name.Text), x.load0(b, decl.Pos), decl.Pos)
	v.variable.fixed = "a param"
	return v
}

func (x *expander) load0(b *buffer, at syntax.Pos) value {
	return x.computed(&ir.Load{At: x.pos(at), Buffer: b.Name, Index: x.node(untypedValue(zero, at))}, b.Element.Value(), at)
}

// byteLength reads the number of bytes that the host had for a buffer before padding it.
func (x *expander) byteLength(of *buffer, at syntax.Pos) value {
	name := ir.ByteLengthBuffer(of.Name)
	x.work(len(name) / nameBytesPerStep)
	b := x.bufferNames[name]
	if b == nil {
		b = x.addBuffer(ir.Buffer{At: x.pos(at), Name: name, Access: ir.Uniform, Element: ir.U64})
	}
	if _, isLength := b.ByteLengthOf(); !isLength {
		return x.fail(at, rule.BufferName, "the buffer "+source.Quote(name)+" has the name that this length needs", "rename that buffer")
	}
	return x.load0(b, at)
}

// tableBuffer turns a table into a Constant buffer, the first time that a run-time index reads it.
func (x *expander) tableBuffer(table *array, at syntax.Pos) *buffer {
	if table.stored == nil {
		base := "table"
		if table.name != "" {
			base = shorten(table.name)
		}
		// Hosts know the buffers that they fill by these names.
		if strings.HasPrefix(base, ir.ByteLengthBuffer("")) || strings.HasPrefix(base, ir.ParamBuffer("")) {
			base = "_" + base
		}
		name := base
		for x.bufferNames[name] != nil {
			x.serial++
			name = base + "_" + strconv.Itoa(x.serial)
		}
		table.stored = x.addBuffer(ir.Buffer{At: x.pos(at), Name: name, Access: ir.Constant, Element: table.element, Values: table.bits()})
	}
	return table.stored
}

// finishBuffers gives each host buffer without a binding the lowest free one.
func (x *expander) finishBuffers() {
	taken := map[uint32]bool{}
	for _, b := range x.buffers {
		if b.bound {
			taken[b.Binding] = true
		}
	}
	next := uint32(0)
	x.program.Buffers = make([]ir.Buffer, len(x.buffers))
	for i, b := range x.buffers {
		if b.Access.Host() && !b.bound {
			for taken[next] {
				next++
			}
			b.Binding, next = next, next+1
		}
		x.program.Buffers[i] = b.Buffer
	}
}
