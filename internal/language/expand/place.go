package expand

import (
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// place is what an assignment writes: an element of a buffer, or else whole, which is a variable,
// an array or struct of them, or in memory. With neither, as for a blank or after a fault, the value is dropped.
type place struct {
	buffer *buffer
	index  value
	whole  value
	// lane, counted from 1, narrows the place to part of its value.
	lane  uint32
	blank bool
	at    syntax.Pos
}

// pinnedPlace fixes where a place in memory is, whatever then happens to its indexes.
func (x *expander) pinnedPlace(p place) place {
	if p.whole.class == inMemory {
		p.whole = viewValue(x.pin(*p.whole.view, p.at), p.at)
	}
	return p
}

func (p place) composite() bool { return p.whole.shape().composite() }

func (p place) part(i int) place {
	if p.whole.class == inMemory {
		return place{whole: viewValue(p.whole.view.part(i), p.at), at: p.at}
	}
	return place{whole: p.whole.part(i, p.at), at: p.at}
}

func (x *expander) place(e syntax.Expr) place {
	switch e := e.(type) {
	case *syntax.Name:
		if e.Blank() {
			return place{blank: true, at: e.Pos}
		}
		return x.variablePlace(x.resolve(e), e)
	case *syntax.Index:
		return x.elementPlace(e)
	case *syntax.Selector:
		if x.imported(e.X) != nil {
			break
		}
		return x.fieldPlace(e)
	}
	x.fail(e.Place(), rule.Mismatch, "this cannot be assigned", "assign to a variable, an element, a field or a lane")
	return place{at: e.Place()}
}

func (x *expander) variablePlace(v value, name *syntax.Name) place {
	switch {
	case v.class == stored && v.variable.fixed == "", v.class == aggregate && v.array.writable, v.class == inMemory, v.class == faulty:
		return place{whole: v, at: name.Pos}
	case v.class == stored:
		code := rule.Mismatch
		if v.variable.fixed == loopVariable {
			code = rule.LoopVariable
		}
		x.fail(name.Pos, code, source.Quote(name.Text)+" is "+v.variable.fixed+" and cannot be assigned", "copy it to a variable of its own")
	case v.class == aggregate && v.array.buffer != nil:
		x.fail(name.Pos, rule.Mismatch, "a whole buffer cannot be assigned", "assign to an element, as in `name[i] = x`")
	default:
		x.fail(name.Pos, rule.NotWritable, source.Quote(name.Text)+" is a constant and cannot be assigned", "copy it to a variable with `:=`")
	}
	return place{at: name.Pos}
}

func (x *expander) elementPlace(e *syntax.Index) place {
	var of value
	name, isName := e.X.(*syntax.Name)
	if isName {
		of = x.indexed(name)
	}
	if !isName || of.class != aggregate && of.class != faulty {
		whole := x.place(e.X)
		index := x.expr(e.Index)
		if whole.composite() {
			return place{whole: x.element(whole.whole, index, e.Pos), at: e.Pos}
		}
		if whole.faulty() {
			return whole
		}
		if lane, ok := x.laneIndex(index); ok {
			return x.lanePlace(whole, lane)
		}
		return place{at: e.Pos}
	}
	index, isBuffer := x.expr(e.Index), of.class == aggregate && of.array.buffer != nil
	switch {
	case isBuffer && !of.array.shape.item.composite():
		return place{buffer: of.array.buffer, index: index, at: e.Pos}
	case !isBuffer && x.variablePlace(of, name).faulty():
		return place{at: e.Pos}
	}
	return place{whole: x.element(of, index, e.Pos), at: e.Pos}
}

func (x *expander) fieldPlace(e *syntax.Selector) place {
	whole := x.place(e.X)
	if whole.composite() {
		return place{whole: x.field(whole.whole, e), at: e.Pos}
	}
	if whole.faulty() {
		return whole
	}
	if lane, ok := x.laneLetter(e.Field); ok {
		return x.lanePlace(whole, lane)
	}
	return place{at: e.Pos}
}

func (p place) faulty() bool { return p.buffer == nil && !p.blank && p.whole.class == faulty }

func (x *expander) lanePlace(p place, lane uint32) place {
	switch t := p.wholeType(); {
	case p.whole.class == inMemory && lane < p.whole.view.lanes():
		return place{whole: viewValue(p.whole.view.lane(lane), p.at), at: p.at}
	case !p.composite() && t == "":
		x.drop(x.read(p))
	case p.lane > 0 || t.Part() == "" || lane >= t.Words():
		x.fail(p.at, rule.Mismatch, "the value has no such lane", "assign to a lane of a vector or a word of a u64")
	default:
		p.lane = lane + 1
		return p
	}
	return place{at: p.at}
}

func (p place) wholeType() ir.Type {
	if p.buffer != nil {
		return p.buffer.Element.Value()
	}
	return p.whole.shape().loaded().element
}

// valueType gives the type that the place needs.
func (p place) valueType() ir.Type {
	switch {
	case p.blank:
		return ir.U32
	case p.lane > 0:
		return p.wholeType().Part()
	}
	return p.wholeType()
}
