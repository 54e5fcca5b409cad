package irjson

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/rawmember"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
)

func (e *encoder) program(p *ir.Program) {
	if p == nil {
		e.refuse("the program is nil", "pass a program")
		return
	}
	e.at, e.nodes = p.At, 0
	e.count(len(p.Buffers) + len(p.Ops))
	e.indent++
	e.member("{", "spec")
	e.name(string(p.Spec))
	e.member(",", "workgroup_size")
	inline(e, p.WorkgroupSize[:], e.u32)
	e.member(",", "buffers")
	lines(e, p.Buffers, e.buffer)
	if len(p.Ops) > 0 {
		e.member(",", "ops")
		lines(e, p.Ops, e.op)
	}
	e.member(",", "entry")
	e.stmts(p.Entry)
	e.endMembers()
}

// member starts a key on a line of its own, after a brace or a comma.
func (e *encoder) member(after, key string) {
	e.text(after)
	e.newline()
	e.name(key)
	e.text(": ")
}

func (e *encoder) endMembers() {
	e.indent--
	e.newline()
	e.text("}")
}

func (e *encoder) count(items int) {
	if e.items += items; e.items > maxItems {
		e.stop(tooManyItems(e.at))
	}
}

func (e *encoder) buffer(b ir.Buffer) {
	e.at = b.At
	e.text("{")
	e.key("name")
	e.name(b.Name)
	if b.Access.Host() || !b.Access.Known() || b.Binding != 0 {
		e.key("binding")
		e.u32(b.Binding)
	}
	e.key("access")
	encodeMember(e, b.Access)
	e.key("element")
	encodeMember(e, b.Element)
	if b.Count != 0 {
		e.key("count")
		e.u32(b.Count)
	}
	if element := rawmember.Split(string(b.Element)); element.Values != "" {
		e.key("values")
		e.verbatim(element.Name, []byte(element.Values), func(d *decoder) bool { return d.skip() != nil })
	} else if len(b.Values) > 0 {
		e.count(len(b.Values))
		e.key("values")
		inline(e, b.Values, func(bits uint64) { e.value(&b, bits) })
	}
	if b.Struct != nil {
		e.key("struct")
		e.structure(b.Struct)
	}
	e.text("}")
}

func (e *encoder) value(b *ir.Buffer, bits uint64) {
	format := b.Element.Format()
	if !b.Element.Known() {
		format = ir.U32.Format()
	}
	if bits > format.Mask() {
		e.refuse(fmt.Sprintf("buffer %s has a value of more than %d bits", source.Quote(b.Name), format.Bits), "give each value's bits, zero-extended")
		return
	}
	e.element(format, bits)
}

func (e *encoder) op(op ir.Op) {
	e.at = op.At
	e.count(len(op.Params))
	e.text("{")
	e.key("id")
	e.name(op.ID)
	e.key("params")
	inline(e, op.Params, e.param)
	e.key("body")
	e.stmts(op.Body)
	e.key("result")
	e.expr(op.Result)
	e.text("}")
}

func (e *encoder) param(param ir.Param) {
	e.text("{")
	e.key("name")
	e.name(param.Name)
	e.key("type")
	encodeMember(e, param.Type)
	e.text("}")
}
