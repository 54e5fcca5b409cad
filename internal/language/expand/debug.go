package expand

import (
	"slices"
	"strconv"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// The calls that act on the reference only.
const (
	Assert = "assert"
	Print  = "print"
)

// line is what a print shows: values, with a text before each and one after the last.
type line struct {
	texts  []string
	values []value
	last   []byte
}

// debug expands an assert or a print. Targets keep of it only the operands that have effects.
func (x *expander) debug(name string, e *syntax.Call) {
	shown, conditions := e.Args, 0
	if name == Assert {
		if len(e.Args) == 0 {
			x.fail(e.Pos, rule.Mismatch, "the assert has no condition", "write `assert(cond)` or `assert(cond, \"message\")`")
			return
		}
		shown, conditions = e.Args[1:], 1
	}
	operands, spaced := slices.Clone(e.Args[:conditions]), map[int]bool{}
	for i, arg := range shown {
		spaced[len(operands)] = i > 0
		operands = append(operands, joined(arg)...)
	}
	values := x.operands(operands...)
	refuses := name == Assert && x.scheduler != nil && !x.frame.pure
	if refuses {
		values[0] = x.save(values[0])
	}
	l := line{values: slices.Clone(values[:conditions])}
	for i := conditions; i < len(values); i++ {
		if spaced[i] {
			l.last = append(l.last, ' ')
		}
		x.show(&l, values[i])
	}
	block := &ir.Block{At: x.pos(e.Pos), Debug: &ir.Debug{Assert: name == Assert, Text: append(l.texts, string(l.last))}}
	live := len(x.live)
	for i, v := range l.values {
		x.count()
		block.Body = append(block.Body, &ir.Let{At: x.pos(e.Pos), Name: x.claim("%operand" + strconv.Itoa(i)), Value: x.node(v)})
	}
	x.release(live)
	x.emit(block)
	if refuses {
		x.refuseUnless(values[0], block.Debug.Text, e.Pos)
	}
}

// joined gives the terms of a sum that starts with a string in quotes, and any other expression itself.
func joined(e syntax.Expr) []syntax.Expr {
	var terms []syntax.Expr
	for first := e; ; {
		if sum, isBinary := first.(*syntax.Binary); isBinary && sum.Op.Binary == ir.Add {
			terms, first = append(terms, sum.Y), sum.X
			continue
		}
		if _, isText := first.(*syntax.Text); !isText {
			return []syntax.Expr{e}
		}
		terms = append(terms, first)
		slices.Reverse(terms)
		return terms
	}
}

// show adds a value to a line, as Go's %+v writes it.
func (x *expander) show(l *line, v value) {
	x.work(elementSteps)
	switch {
	case v.isString():
		x.showText(l, *v.array.text)
	case v.class == untyped:
		x.showText(l, v.num.Big().String())
	case v.class == aggregate && v.array.buffer != nil:
		x.fail(v.at, rule.Mismatch, "a whole buffer cannot be printed", "print its elements in a loop")
	case v.class == aggregate:
		x.showParts(l, v)
	default:
		l.texts, l.values, l.last = append(l.texts, string(l.last)), append(l.values, v), nil
	}
}

func (x *expander) showParts(l *line, whole value) {
	r, opener, closer := whole.array.shape.record, "[", "]"
	if r != nil {
		opener, closer = "{", "}"
	}
	x.showText(l, opener)
	for i := range whole.array.elements {
		if i > 0 {
			x.showText(l, " ")
		}
		if r != nil {
			x.showText(l, r.Fields[i].Name+":")
		}
		x.show(l, whole.part(i, whole.at))
	}
	x.showText(l, closer)
}

func (x *expander) showText(l *line, text string) {
	x.work(len(text) / 16)
	l.last = append(l.last, text...)
}
