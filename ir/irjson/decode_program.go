package irjson

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/rawmember"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
)

func (d *decoder) program() *ir.Program {
	p := &ir.Program{At: d.pos()}
	for key := range d.fields("the program", "spec", "workgroup_size", "buffers", "ops?", "entry") {
		switch key {
		case "spec":
			p.Spec = ir.Version(d.name())
		case "workgroup_size":
			p.WorkgroupSize = d.workgroupSize()
		case "buffers":
			p.Buffers = countedList(d, d.buffer)
		case "ops":
			p.Ops = countedList(d, d.op)
		case "entry":
			p.Entry = d.stmts()
		}
	}
	return p
}

func (d *decoder) workgroupSize() (size [3]uint32) {
	at, isList := d.pos(), d.peek() == '['
	sizes := countedList(d, d.u32)
	if isList && len(sizes) != len(size) {
		d.fault(at, fmt.Sprintf("`workgroup_size` has %d numbers", len(sizes)), "write [x, y, z]")
	}
	d.items -= copy(size[:], sizes)
	return size
}

func (d *decoder) buffer() ir.Buffer {
	b := ir.Buffer{At: d.pos()}
	var values *cursor
	bound := false
	for key := range d.fields("a buffer", "name", "binding?", "access", "element", "count?", "values?", "struct?") {
		switch key {
		case "name":
			b.Name = d.name()
		case "binding":
			b.Binding, bound = d.u32(), true
		case "access":
			decodeMember(d, &b.Access)
		case "element":
			decodeMember(d, &b.Element)
		case "count":
			b.Count = d.u32()
		case "values":
			values = new(d.cursor)
			d.skip()
		case "struct":
			b.Struct = d.structure()
		}
	}
	if b.Access.Host() && !bound {
		d.fault(b.At, fmt.Sprintf("%s buffer %s lacks the field `binding`", b.Access, source.Quote(b.Name)), "add it")
	}
	// The element type says how to read the values, and may stand after them.
	if end := d.cursor; values != nil && !d.stopped {
		d.cursor = *values
		if d.values(&b); !d.stopped {
			d.cursor = end
		}
	}
	return b
}

func (d *decoder) values(b *ir.Buffer) {
	d.subject = subject{"buffer " + source.Quote(b.Name), "values"}
	switch {
	case !b.Element.Known():
		element := rawmember.Split(string(b.Element))
		element.Values = string(d.skip())
		b.Element = ir.Type(element.Join())
	default:
		b.Values = countedList(d, func() uint64 { return d.element(b.Element.Format()) })
	}
}

func (d *decoder) op() ir.Op {
	op := ir.Op{At: d.pos()}
	for key := range d.fields("an op", "id", "params", "body", "result") {
		switch key {
		case "id":
			op.ID = d.name()
		case "params":
			op.Params = countedList(d, d.param)
		case "body":
			op.Body = d.stmts()
		case "result":
			op.Result = d.expr()
		}
	}
	return op
}

func (d *decoder) param() (param ir.Param) {
	for key := range d.fields("a parameter", "name", "type") {
		if key == "name" {
			param.Name = d.name()
		} else {
			decodeMember(d, &param.Type)
		}
	}
	return param
}
