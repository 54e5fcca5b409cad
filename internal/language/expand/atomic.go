package expand

import (
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

func (x *expander) atomic(op ir.AtomicOp, e *syntax.Call) value {
	wanted := 2
	if op.Compares() {
		wanted++
	}
	if !x.arity(e, wanted) {
		return value{at: e.Pos}
	}
	target, isElement := e.Args[0].(*syntax.Index)
	if !isElement {
		return x.atomicOnPart(op, x.reference(e.Args[0]), e)
	}
	of := x.resolveArray(target.X)
	if of.class == inMemory || of.class == aggregate && of.array.buffer != nil && of.array.shape.item.composite() {
		return x.atomicOnPart(op, x.element(of, x.expr(target.Index), target.Pos), e)
	}
	args := x.operands(append([]syntax.Expr{target.Index}, e.Args[1:]...)...)
	switch {
	case of.class == faulty:
		return of
	case of.class != aggregate || of.array.buffer == nil:
		return x.fail(target.Pos, rule.AtomicAccess, "an atomic needs a buffer, not "+of.describe(), "use a `readwrite` or `workgroup` buffer")
	}
	return x.atomicAt(op, of.array.buffer, args[0], args[1:], e.Pos)
}

func (x *expander) atomicAt(op ir.AtomicOp, b *buffer, index value, args []value, at syntax.Pos) value {
	x.accesses++
	// Where the elements take no atomics, the validator says so.
	element := b.Element
	if form.AtomicOn(op, ir.ReadWrite, element) == form.None {
		element = ir.U32
	}
	for i := range args {
		args[i] = x.prefer(args[i], element)
	}
	atomic := &ir.Atomic{At: x.pos(at), Op: op, Buffer: b.Name, Index: x.node(index), Value: x.node(args[len(args)-1])}
	if op.Compares() {
		atomic.Expected = x.node(args[0])
	}
	return x.computed(atomic, element, at)
}

// atomicOnPart updates a field of a struct, or an element of an array, in a buffer.
func (x *expander) atomicOnPart(op ir.AtomicOp, target value, e *syntax.Call) value {
	switch target.class {
	case faulty:
		return target
	case inMemory:
	default:
		return x.fail(e.Args[0].Place(), rule.Mismatch, "an atomic works on an element of a buffer", "write `"+spelling.Atomic(op)+"(name[i], ...)`")
	}
	v := *target.view
	switch t := v.shape.element; {
	case t != ir.U32 && t != ir.I32:
		return x.fail(target.at, rule.AtomicElement, "an atomic needs a u32 or an i32, not "+v.shape.String(), "apply it to a field or an element of one of those types")
	case t != v.buffer.Element && (op == ir.AtomicMin || op == ir.AtomicMax):
		return x.fail(target.at, rule.AtomicElement, "a struct's words are u32, so `"+spelling.Atomic(op)+"` cannot order an i32 field",
			"keep these values in a buffer `[]i32`, or in a u32 field as `u32(x) ^ 0x80000000`")
	}
	args := x.operands(e.Args[1:]...)
	for i := range args {
		args[i] = x.toElement(v, x.fit(args[i], v.shape, "the atomic's value"))
	}
	return x.fromElement(v, x.atomicAt(op, v.buffer, x.address(v, e.Pos), args, e.Pos))
}
