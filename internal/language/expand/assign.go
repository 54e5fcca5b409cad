package expand

import (
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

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
