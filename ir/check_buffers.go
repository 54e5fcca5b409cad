package ir

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
)

func (c *checker) checkBuffers() {
	c.buffers = make(map[string]*Buffer, len(c.program.Buffers))
	bound, hosted := map[uint32]*Buffer{}, 0
	for i := range c.program.Buffers {
		b := &c.program.Buffers[i]
		c.path = append(c.path[:0], step{"buffers", i})
		c.checkName(b.Name, "a buffer", b.At)
		if c.buffers[b.Name] != nil {
			c.fault(b.At, rule.BufferName, "buffer "+source.Quote(b.Name)+" is declared twice", "rename one")
		} else {
			c.buffers[b.Name] = b
		}
		if access, element := useMember(c, b.Access, "access mode", b.At), useMember(c, b.Element, "element type", b.At); access && element {
			c.checkContents(b)
			if b.Struct != nil {
				c.checkStruct(b)
			}
		}
		if !b.Access.Host() {
			continue
		}
		if first := bound[b.Binding]; first != nil {
			c.fault(b.At, rule.Binding, fmt.Sprintf("buffers %s and %s both have binding %d", source.Quote(first.Name), source.Quote(b.Name), b.Binding), "give each its own")
		} else if b.Binding > limit.Binding {
			c.fault(b.At, rule.Limit, fmt.Sprintf("buffer %s has binding %d", source.Quote(b.Name), b.Binding), fmt.Sprintf("use one below %d", limit.Binding+1))
		}
		bound[b.Binding] = b
		if hosted++; hosted == limit.HostBuffers+1 {
			c.fault(b.At, rule.Limit, fmt.Sprintf("the program binds more than %d buffers", limit.HostBuffers), "merge some of them")
		}
	}
	c.path = c.path[:0]
}

// checkContents checks a buffer's count and values against its access mode.
func (c *checker) checkContents(b *Buffer) {
	refuse := func(code Code, fault, fix string) {
		c.fault(b.At, code, fmt.Sprintf("%s buffer %s %s", b.Access, source.Quote(b.Name), fault), fix)
	}
	switch {
	case b.Access != Constant && len(b.Values) > 0:
		refuse(rule.Mismatch, "has values", "remove them, or make it Constant")
	case b.Access.Host():
		if b.Count != 0 {
			refuse(rule.Mismatch, "has a count, but the host gives its length", "remove the count")
		}
	case b.Access == Workgroup && b.Count == 0:
		refuse(rule.WorkgroupCount, "has no elements", "give it a count of at least 1")
	case b.Access != Constant:
		if b.Count == 0 {
			refuse(rule.Mismatch, "has no elements", "give it a count of at least 1")
		}
	case !b.Element.InTables():
		refuse(rule.Mismatch, fmt.Sprintf("holds %s", b.Element), "use "+c.typesThat(Type.InTables))
	case len(b.Values) == 0:
		refuse(rule.Mismatch, "has no values", "give it at least one")
	case b.Count != 0 && int(b.Count) != len(b.Values):
		refuse(rule.Mismatch, fmt.Sprintf("has a count of %d and %d values", b.Count, len(b.Values)), "remove the count")
	case slices.Max(b.Values) > b.Element.Format().Mask():
		refuse(rule.Mismatch, fmt.Sprintf("has a value of more than %d bits", b.Element.Format().Bits), "give each value's bits, zero-extended")
	}
}

// checkMemory bounds the memory that the program itself declares.
func (c *checker) checkMemory() {
	for _, access := range variant.Accesses() {
		if access.Host() || !c.spec.Includes(access.Since()) {
			continue
		}
		var total uint64
		most, align := uint64(access.MaxBytes()), uint64(1)
		if access == Workgroup {
			most, align = limit.WorkgroupBytes, limit.WorkgroupAlign
			if len(c.flow.returns) > 0 && len(c.flow.barriers) > 0 {
				total = limit.ReturnFlagBytes
			}
		}
		if access == Workgroup && c.hasTeams {
			total += limit.TeamBytes * c.invocations()
		}
		var culprit *Buffer
		for i := range c.program.Buffers {
			if b := &c.program.Buffers[i]; b.Access == access {
				total += (uint64(b.Len())*uint64(b.Element.Bytes()) + align - 1) / align * align
				if culprit == nil && most != 0 && total > most {
					culprit = b
				}
			}
		}
		if culprit != nil {
			c.fault(culprit.At, rule.Limit, fmt.Sprintf("with buffer %s, %s memory passes its limit of %d bytes: the program needs %d", source.Quote(culprit.Name), access, most, total), "make these buffers smaller")
		}
	}
}

// buffer resolves a name. It gives nil when nothing more can be said of the access.
func (c *checker) buffer(name string, n Node) *Buffer {
	if !c.inEntry(n) {
		return nil
	}
	b := c.buffers[name]
	if b == nil {
		declared := func() []string { return slices.Sorted(maps.Keys(c.buffers)) }
		c.fault(n.Pos(), rule.NoBuffer, "buffer "+source.Quote(name)+" is not declared", c.suggest(name, declared, "declare it"))
		return nil
	}
	if !b.Access.Known() || !b.Element.Known() {
		return nil
	}
	return b
}

// element gives the type that an access to a buffer moves.
func (c *checker) element(b *Buffer, n Node) Type {
	if b == nil {
		return faulty
	}
	if b.Element.Opaque() {
		c.fault(n.Pos(), rule.BytesAccess, fmt.Sprintf("%s touches an element of %s buffer %s", n.Variant(), b.Element, source.Quote(b.Name)), "declare the buffer as U32")
		return faulty
	}
	return b.Element.Value()
}

func (c *checker) load(n *Load, to operandOf) Type {
	b := c.buffer(n.Buffer, n)
	c.want(c.expr(n.Index, to), U32, rule.Mismatch, "the index", n.At)
	if b != nil && b.Access.Writable() {
		c.flow.diverge(to.cell, n)
	}
	return c.element(b, n)
}

func (c *checker) store(n *Store) {
	b, to := c.buffer(n.Buffer, n), operandOf{at: n.At}
	if b != nil && !b.Access.Writable() {
		c.fault(n.At, rule.NotWritable, fmt.Sprintf("cannot store to %s buffer %s", b.Access, source.Quote(b.Name)), "declare it ReadWrite")
	}
	c.want(c.expr(n.Index, to), U32, rule.Mismatch, "the index", n.At)
	c.want(c.expr(n.Value, to), c.element(b, n), rule.Mismatch, "the stored value", n.At)
}

func (c *checker) atomic(n *Atomic, to operandOf) Type {
	c.flow.diverge(to.cell, n)
	known := useMember(c, n.Op, "atomic operation", n.At)
	index, expected := c.expr(n.Index, to), faulty
	if n.Expected != nil {
		expected = c.expr(n.Expected, to)
	}
	value := c.expr(n.Value, to)
	if !known {
		return faulty
	}
	element := U32
	if b := c.buffer(n.Buffer, n); b != nil {
		element = c.checkAtomicBuffer(n, b)
	}
	c.want(index, U32, rule.Mismatch, "the index", n.At)
	c.want(value, element, rule.Mismatch, "the atomic's value", n.At)
	switch {
	case n.Op.Compares() && n.Expected == nil:
		c.fault(n.At, rule.Mismatch, fmt.Sprintf("atomic %s has no expected value", n.Op), "give one")
	case !n.Op.Compares() && n.Expected != nil:
		c.fault(n.At, rule.Mismatch, fmt.Sprintf("atomic %s takes no expected value", n.Op), "remove it")
	default:
		c.want(expected, element, rule.Mismatch, "the expected value", n.At)
	}
	return element
}

// checkAtomicBuffer gives the type of the atomic's operands and result.
func (c *checker) checkAtomicBuffer(n *Atomic, b *Buffer) Type {
	takes := func(t Type) bool { return form.AtomicOn(n.Op, ReadWrite, t) != form.None }
	touchable := c.element(b, n) != faulty
	switch {
	case b.Access.AtomicsSince() == "":
		c.fault(n.At, rule.AtomicAccess, fmt.Sprintf("an atomic cannot change %s buffer %s", b.Access, source.Quote(b.Name)), "declare it ReadWrite")
	case takes(b.Element):
		if !c.useForm(form.AtomicOn(n.Op, b.Access, b.Element), n.At) {
			return faulty
		}
	case !c.spec.Includes(b.Access.AtomicsSince()):
		// No later spec allows it on these elements either, so the older rule speaks.
		c.fault(n.At, rule.WorkgroupAtomic, fmt.Sprintf("spec %s has no atomics on %s buffer %s", c.spec, b.Access, source.Quote(b.Name)), "use a ReadWrite buffer of U32")
	}
	if takes(b.Element) {
		return b.Element
	}
	if touchable {
		c.fault(n.At, rule.AtomicElement, fmt.Sprintf("an atomic needs %s elements, but buffer %s holds %s", c.typesThat(takes), source.Quote(b.Name), b.Element), "declare it as U32")
	}
	return U32
}

// typesThat lists the types of the program's spec that pass a test, as in "U32, I32 or U64".
func (c *checker) typesThat(passes func(Type) bool) string {
	var names []string
	for _, t := range variant.Types() {
		if c.spec.Includes(t.Since()) && passes(t) {
			names = append(names, string(t))
		}
	}
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
