package expand

import (
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text/internal/syntax"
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

func (x *expander) assign(s *syntax.Assign) {
	if len(s.Targets) > 1 || len(s.Values) > 1 {
		x.assignSeveral(s)
		return
	}
	target := x.place(s.Targets[0])
	if s.Op != nil || target.lane > 0 {
		target.index = x.save(target.index)
		target = x.pinnedPlace(target)
	}
	// Operands go left to right: the index, the old value of an update, the new value.
	operands := [3]value{target.index}
	if s.Op != nil {
		operands[1] = x.read(target)
	}
	x.fill(operands[:], s.Values[0])
	v := operands[2]
	if target.index = operands[0]; s.Op != nil {
		v = x.applySign(s.Op, operands[1], v, s.Pos)
	}
	if target.composite() {
		x.assignAll([]place{x.pinnedPlace(target)}, []value{v})
	} else {
		x.write(target, v)
	}
}

func (x *expander) assignSeveral(s *syntax.Assign) {
	x.work(3 * len(s.Targets) * elementSteps)
	places := make([]place, len(s.Targets))
	for i, target := range s.Targets {
		if places[i] = x.pinnedPlace(x.place(target)); places[i].buffer != nil && !places[i].index.isConstant() {
			places[i].index = x.copyOf(places[i].index)
		}
	}
	x.assignAll(places, x.values(s.Values, len(places), s.Pos))
}

// pinnedPlace fixes where a place in memory is, whatever then happens to its indexes.
func (x *expander) pinnedPlace(p place) place {
	if p.whole.class == inMemory {
		p.whole = viewValue(x.pin(*p.whole.view, p.at), p.at)
	}
	return p
}

func (p place) composite() bool { return p.whole.shape().composite() }

// assignAll evaluates every value before it writes any place.
func (x *expander) assignAll(places []place, values []value) {
	if len(places) == 1 && !places[0].composite() {
		x.write(places[0], values[0])
		return
	}
	places, values = x.elementwise(places, values)
	written := make(map[*variable]bool, len(places))
	for i, v := range values {
		if v.class == undecided {
			v = x.prefer(v, places[i].valueType())
			values[i] = v
		}
		if v.class == computed || v.class == stored && written[v.variable] {
			values[i] = x.copyOf(v)
		}
		written[places[i].whole.variable] = true
	}
	for i := range places {
		x.write(places[i], values[i])
	}
}

// elementwise replaces each assignment of an array or a struct with those of its single values.
func (x *expander) elementwise(places []place, values []value) (flatPlaces []place, flatValues []value) {
	if !slices.ContainsFunc(places, place.composite) {
		return places, values
	}
	var flatten func(to place, from value)
	flatten = func(to place, from value) {
		if !to.composite() {
			flatPlaces, flatValues = append(flatPlaces, to), append(flatValues, from)
			return
		}
		s := to.whole.shape()
		x.work(s.parts() * elementSteps)
		for i := range s.parts() {
			if !s.isPadding(i) {
				flatten(to.part(i), from.part(i, from.at))
			}
		}
	}
	for i, target := range places {
		from := values[i]
		if target.composite() {
			if from = x.copyable(x.fit(from, target.whole.shape(), "the assigned value")); from.class != aggregate {
				continue
			}
		}
		flatten(target, from)
	}
	return flatPlaces, flatValues
}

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

// read gives the current value of a place whose index has been saved.
func (x *expander) read(p place) value {
	v := x.loaded(p.whole)
	if p.buffer != nil {
		v = x.loadFrom(p.buffer, p.index, p.at)
	} else if p.blank {
		return x.fail(p.at, rule.NoVariable, "`_` has no value", "use a variable")
	}
	if p.lane > 0 {
		return x.lane(v, p.lane-1, p.at)
	}
	return v
}

func (x *expander) write(p place, v value) {
	if p.lane > 0 {
		v = x.withLane(p, v)
	}
	switch {
	case p.buffer != nil:
		element := p.buffer.Element.Value()
		if element.Opaque() {
			element = ""
		}
		x.emit(&ir.Store{At: x.pos(p.at), Buffer: p.buffer.Name, Index: x.node(p.index), Value: x.node(x.prefer(v, element))})
	case p.whole.class == inMemory:
		x.storeView(*p.whole.view, v, p.at)
	case p.whole.class == stored:
		x.set(p.whole.variable, x.prefer(v, p.whole.typ), p.at)
	default:
		x.drop(v)
	}
}

// withLane gives the whole value of a place with one lane replaced.
func (x *expander) withLane(p place, v value) value {
	lane := p.lane - 1
	p.lane = 0
	v = x.save(v)
	whole := x.save(x.read(p))
	lanes := make([]value, p.wholeType().Words())
	for i := range lanes {
		if lanes[i] = v; uint32(i) != lane {
			lanes[i] = x.lane(whole, uint32(i), p.at)
		}
	}
	return x.fromLanes(p.wholeType(), lanes, p.at)
}

// values expands a list of a given length, or one call with as many results.
func (x *expander) values(list []syntax.Expr, wanted int, at syntax.Pos) (values []value) {
	if call, isCall := soleCall(list); isCall && wanted > 1 {
		values = x.call(call).all(wanted)
	} else {
		values = x.operands(list...)
	}
	if len(values) != wanted {
		x.fail(at, rule.Mismatch, fmt.Sprintf("%d values are given where %d are needed", len(values), wanted), "make the counts agree")
		return make([]value, wanted)
	}
	return values
}

func soleCall(list []syntax.Expr) (call *syntax.Call, ok bool) {
	if len(list) == 1 {
		call, ok = list[0].(*syntax.Call)
	}
	return call, ok
}
