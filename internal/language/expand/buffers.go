package expand

import (
	"math"
	"slices"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/exact"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

type buffer struct {
	ir.Buffer
	// bound says that the source states the binding.
	bound bool
	// idle marks one that nothing has mentioned, which a test leaves out.
	idle bool
	// A host buffer comes from a declaration of the main file, or from a kernel's parameter, or measures another.
	global    *global
	parameter *syntax.Field
	measures  *buffer
	// read is the statement that loads a param.
	read ir.Stmt
	// length is set for the host's buffers and the temporaries in a pipeline, which are on the device.
	length              func(at syntax.Pos) value
	temporary, measured bool
}

func (x *expander) listBuffers(main *file) {
	for _, decl := range main.Decls {
		if decl, isBuffer := decl.(*syntax.Buffer); isBuffer && main.globals[decl.Name.Text].decl == decl {
			name, g := decl.Name.Text, main.globals[decl.Name.Text]
			if x.bufferNames[name] != nil {
				name = x.freeBufferName(name)
			}
			g.buffer = x.addBuffer(ir.Buffer{At: x.pos(decl.Pos), Name: name, Access: decl.Access, Element: ir.U32})
			g.buffer.global, g.buffer.idle = g, true
		}
	}
}

// declareBuffers lists the buffers in source order, and then loads each param into a variable.
func (x *expander) declareBuffers(main *file) {
	x.listBuffers(main)
	for _, b := range x.buffers {
		x.global(b.global, b.global.decl.Place())
	}
	x.declareParams(main)
}

func (x *expander) declareParams(main *file) {
	for _, decl := range main.Decls {
		if decl, isParam := decl.(*syntax.Param); isParam && main.globals[decl.Name.Text].decl == decl {
			g := main.globals[decl.Name.Text]
			g.lazy = lazy{started: true, finished: true, value: x.param(g, decl)}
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

// bufferDecl fills in a buffer that has been added.
func (x *expander) bufferDecl(b *buffer, decl *syntax.Buffer) value {
	b.idle = false
	item := x.contents(b, decl)
	if item.faulty() || decl.Holds != nil && !x.holds(b, item, decl.Holds) {
		// What the validator would find follows from this.
		x.reported[b.At] = true
		return value{at: decl.Pos}
	}
	length := anyLength
	if !b.Access.Host() {
		length = int(b.Len() / b.units(item.bytes()))
	}
	return arrayValue(&array{name: b.Name, shape: arrayShape(item, length), buffer: b}, decl.Pos)
}

// contents sets a buffer's elements, length and binding, and gives the type of its items.
func (x *expander) contents(b *buffer, decl *syntax.Buffer) shape {
	name, word := source.Quote(decl.Name.Text), spelling.Access(decl.Access)
	switch {
	case decl.Access == ir.Constant && decl.Values != nil:
		table := x.constant(decl.Values, "the contents of "+name)
		if table.shape().item == nil {
			x.wrongKind(table, "a table such as `[]u32{1, 2}`")
		} else if x.fillWith(&b.Buffer, table.array, decl.Pos) {
			return *table.array.shape.item
		}
	case decl.Access == ir.Constant:
		x.fail(decl.Pos, rule.Mismatch, name+" has no values", "write `"+word+" name = []u32{1, 2}`")
	case decl.Values != nil:
		x.fail(decl.Pos, rule.Mismatch, "a "+word+" buffer takes no values", "write `"+word+" name []u32`, or use `const` for a table")
	case decl.Access.Host() && decl.Type.Len != nil:
		x.fail(decl.Type.Pos, rule.Mismatch, "the host gives the length of "+name, "leave the brackets empty")
	case !decl.Access.Host() && (decl.Type.Len == nil || decl.Binding != nil):
		x.fail(decl.Pos, rule.Mismatch, "a "+word+" buffer has a length and no binding", "write `"+word+" name [64]u32`")
	default:
		item := x.innerShape(decl.Type.Item)
		if item.faulty() || !x.setElement(&b.Buffer, item, decl.Type.Pos) ||
			!x.setNumber(&b.Count, decl.Type.Len, "the length") || !x.setNumber(&b.Binding, decl.Binding, "the binding") {
			break
		}
		count := uint64(b.Count) * uint64(b.units(item.bytes()))
		if count > math.MaxUint32 {
			x.fail(decl.Pos, rule.Limit, name+" has 2³² elements or more", "make it smaller")
			break
		}
		b.Count, b.bound = uint32(count), decl.Binding != nil
		return item
	}
	return shape{}
}

// setElement chooses the IR's elements for items of a type: the words of structs, or else the innermost values.
func (x *expander) setElement(b *ir.Buffer, item shape, at syntax.Pos) (ok bool) {
	inner := item.innermost()
	switch r := inner.record; {
	case r == nil:
		b.Element = inner.element
	case r.boolField != "":
		x.fail(at, rule.Mismatch, "a buffer cannot hold "+source.Quote(r.Name)+", whose field "+source.Quote(r.boolField)+" is a bool", "make the field a u32")
		return false
	default:
		b.Element, b.Struct = ir.U32, &r.Struct
	}
	return true
}

// holds tells hosts which structs a buffer of plain words holds.
func (x *expander) holds(b *buffer, item shape, t *syntax.Type) (ok bool) {
	held := x.shapeOf(t)
	if held.faulty() {
		return false
	}
	if held.record == nil || item.element != ir.U32 {
		x.fail(t.Pos, rule.Mismatch, "`holds` names the struct in a buffer of u32", "remove it")
		return false
	}
	return x.setElement(&b.Buffer, held, t.Pos)
}

func (x *expander) bufferLength(b *buffer, at syntax.Pos) value {
	if b.length != nil {
		b.measured = true
		return b.length(at)
	}
	v := x.computed(&ir.BufLen{At: x.pos(at), Buffer: b.Name}, ir.U32, at)
	v.known, v.num = !b.Access.Host(), exact.Of(int64(b.Len()))
	return v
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

func (x *expander) param(g *global, decl *syntax.Param) value {
	if decl.Type.Name != nil && x.recordOf(decl.Type) == nil {
		return value{at: decl.Pos}
	}
	if decl.Type.Element == "" || decl.Type.Element.Opaque() {
		return x.fail(decl.Type.Pos, rule.Mismatch, "a param is one value", "declare a `uniform` buffer for more")
	}
	b := x.addBuffer(ir.Buffer{At: x.pos(decl.Pos), Name: x.freeParamName(decl.Name.Text), Access: ir.Uniform, Element: decl.Type.Element})
	v := x.let(x.fresh(decl.Name.Text), x.load0(b, decl.Pos), decl.Pos)
	v.variable.fixed = "a param"
	g.buffer, b.global, b.read, b.idle = b, g, x.out[len(x.out)-1], !x.whole
	return v
}

// freeParamName keeps the file's params apart from a kernel's. Any other clash is the validator's to report.
func (x *expander) freeParamName(param string) string {
	name := ir.ParamBuffer(param)
	for !x.whole && x.bufferNames[name] != nil {
		name += "_"
	}
	return name
}

func (x *expander) load0(b *buffer, at syntax.Pos) value {
	return x.computed(&ir.Load{At: x.pos(at), Buffer: b.Name, Index: x.node(untypedValue(zero, at))}, b.Element.Value(), at)
}

// byteLength reads the number of bytes that the host had for a buffer before padding it.
func (x *expander) byteLength(of *buffer, at syntax.Pos) value {
	if of.measured = true; of.temporary {
		each := typedValue(uint64(of.Element.Bytes()), ir.U64, at)
		return x.binary(ir.Mul, x.cast(of.length(at), ir.U64, at), each, at)
	}
	name := ir.ByteLengthBuffer(of.Name)
	x.work(len(name) / nameBytesPerStep)
	b := x.bufferNames[name]
	if b == nil {
		b = x.addBuffer(ir.Buffer{At: x.pos(at), Name: name, Access: ir.Uniform, Element: ir.U64})
		b.measures = of
	}
	if _, isLength := b.ByteLengthOf(); !isLength {
		return x.fail(at, rule.BufferName, "the buffer "+source.Quote(name)+" has the name that this length needs", "rename that buffer")
	}
	return x.load0(b, at)
}

// finishBuffers gives each host buffer without a binding the lowest free one.
func (x *expander) finishBuffers() {
	for _, b := range x.buffers {
		if b.idle && b.read != nil {
			x.program.Entry = slices.DeleteFunc(x.program.Entry, func(s ir.Stmt) bool { return s == b.read })
		}
	}
	x.buffers = slices.DeleteFunc(x.buffers, func(b *buffer) bool { return b.idle })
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

// localBuffer declares a buffer in the body of a kernel or a test.
func (x *expander) localBuffer(decl *syntax.Buffer) {
	b := x.addBuffer(ir.Buffer{At: x.pos(decl.Pos), Name: x.freeBufferName(decl.Name.Text), Access: decl.Access, Element: ir.U32})
	x.bind(decl.Name, x.bufferDecl(b, decl))
}
