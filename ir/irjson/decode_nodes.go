package irjson

import (
	"bytes"
	"fmt"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rawmember"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
)

// role is where a variant may stand.
type role string

const (
	aStatement   role = "a statement"
	anExpression role = "an expression"
)

// shape is how a known variant is read.
type shape struct {
	role role
	// bare variants have no fields, and are written as strings.
	bare   bool
	decode func(*decoder, ir.Pos) ir.Node
}

// tagged reads `"Tag"` or `{"Tag": value}`, and leaves any value to the callback. It gives the
// text of the whole.
func (d *decoder) tagged(wanted string, read func(tag string, hasValue bool)) []byte {
	at := d.pos()
	start, tags, named := d.offset, 0, true
	switch d.peek() {
	case '"':
		tag := d.string()
		tags, named = 1, tag != ""
		read(tag, false)
	case '{':
		for at, tag := range d.keys() {
			if tags++; tags == 1 {
				named = tag != ""
				read(tag, true)
			} else {
				d.fault(at, fmt.Sprintf("%s has the second key %s", wanted, source.Quote(tag)), "give each variant an object of its own")
				d.skip()
			}
		}
	default:
		d.mismatch(wanted)
		return nil
	}
	if tags == 0 || !named {
		d.fault(at, wanted+" has no name", "tag it with its variant's name")
	}
	return d.text[start:d.offset]
}

// node gives nil after a fault.
func (d *decoder) node(wanted role) (n ir.Node) {
	at := d.pos()
	if d.nodes++; d.nodes > limit.Nodes {
		d.stop(tooManyNodes(at))
	}
	raw := d.tagged(string(wanted), func(tag string, hasValue bool) {
		switch known := shapeOf(tag); {
		case known.decode == nil:
			n = &ir.Unknown{At: at, Name: tag}
		case known.role != wanted:
			d.fault(at, fmt.Sprintf("`%s` is %s, not %s", tag, known.role, wanted), "write "+string(wanted))
		case known.bare && hasValue:
			d.fault(at, fmt.Sprintf("`%s` has no fields", tag), fmt.Sprintf("write just %q", tag))
		case !known.bare && !hasValue:
			d.fault(at, fmt.Sprintf("`%s` lacks its fields", tag), fmt.Sprintf("write {%q: ...}", tag))
		case tag == "Block" && d.peek() == '{':
			n = d.debugBlock(at)
			return
		default:
			d.subject = subject{owner: tag}
			n = known.decode(d, at)
			return
		}
		if hasValue {
			d.skip()
		}
	})
	if unknown, ok := n.(*ir.Unknown); ok && !d.stopped {
		unknown.Raw = bytes.Clone(raw)
	}
	return n
}

func (d *decoder) stmt() ir.Stmt {
	s, _ := d.node(aStatement).(ir.Stmt)
	return s
}

func (d *decoder) expr() ir.Expr {
	e, _ := d.node(anExpression).(ir.Expr)
	return e
}

func (d *decoder) stmts() []ir.Stmt {
	d.bodies++
	defer func() { d.bodies-- }()
	return list(d, d.stmt)
}

func (d *decoder) exprs() []ir.Expr { return list(d, d.expr) }

// member is an operator, type or access mode.
type member interface {
	~string
	Known() bool
}

func decodeMember[M member](d *decoder, into *M) {
	at := d.pos()
	var read rawmember.Member
	raw := d.tagged("a name", func(tag string, hasValue bool) {
		if read.Name = tag; hasValue {
			d.skip()
		}
	})
	if bytes.HasPrefix(raw, []byte("{")) && !d.stopped {
		if read.Raw = string(raw); M(read.Name).Known() {
			d.fault(at, fmt.Sprintf("`%s` has no fields", read.Name), fmt.Sprintf("write just %q", read.Name))
		}
	}
	*into = M(read.Join())
}
