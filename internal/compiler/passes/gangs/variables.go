package gangs

import (
	"cmp"
	"math"
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

// variable has a value in each lane. Between runs it lies in an array.
type variable struct {
	array *lir.Buffer
	// masker is the emitter's where it was declared.
	masker *lir.Instr
	// current is its value in this run, if it has been touched, and changed says that the array's is older.
	current, loaded *lir.Instr
	changed         bool
}

// newArray gives a buffer with an element for each lane. It is declared once it is known to be needed.
func (e *emitter) newArray(name string, class lir.Class) *lir.Buffer {
	return &lir.Buffer{Name: cmp.Or(name, "lanes"), Access: variant.Private, Element: class, Count: e.size}
}

// element makes a bare access that stands in no block yet.
func (e *emitter) element(op lir.Op, buffer *lir.Buffer, args ...*lir.Instr) *lir.Instr {
	return e.Nest(func() { e.Access(op, buffer, nil, args...) })[0]
}

func (e *emitter) declare(name string, value *lir.Instr) *variable {
	v := &variable{array: e.newArray(name, value.Class), masker: e.masker}
	e.set(v, value)
	return v
}

func (e *emitter) get(v *variable) *lir.Instr {
	if v.current == nil {
		v.loaded = e.element(lir.Load, v.array, e.lane)
		v.loaded.Name = v.array.Name
		e.place(vector, 0, v.loaded)
		e.lanes[v.loaded].reloadsBefore = math.MaxInt
		v.current, e.touched = v.loaded, append(e.touched, v)
	}
	return v.current
}

func (e *emitter) set(v *variable, value *lir.Instr) {
	if v.current == nil {
		e.touched = append(e.touched, v)
	}
	v.current, v.changed = value, true
}

func (e *emitter) read(in *lir.Instr) *lir.Instr {
	if !e.isInside(in.Args[0]) {
		return e.Add(e.Copy(in))
	}
	if counted := e.inductionOf(in); counted != nil {
		passes := e.Get(e.loops[counted.loop].passes)
		return e.apply(counted.by, e.value(counted.first), e.apply(form.MulU32, passes, e.value(counted.change)))
	}
	return e.get(e.variables[in.Args[0]])
}

func (e *emitter) assign(in *lir.Instr) {
	v, value := e.variables[in.Args[0]], e.asMask(e.value(in.Args[1]))
	if e.mask != nil && v.masker != e.masker && !e.endsWithLoop(in.Args[0]) {
		value = e.blend(e.mask, value, e.get(v))
	}
	e.set(v, value)
}

// endsWithLoop reports whether the lanes that are off are those which have left a loop, or never entered it,
// and nothing outside that loop reads a variable.
func (e *emitter) endsWithLoop(let *lir.Instr) bool {
	loop := e.masker
	return loop.IsLoop() && e.of(loop).loop == e.of(let).loop &&
		!slices.ContainsFunc(e.of(let).reads, func(read *lir.Instr) bool { return !e.isWithin(read, loop) })
}

// keepVariables gives, by stage, the stores that bring the variables' arrays up to date.
func (e *emitter) keepVariables() map[int][]*lir.Instr {
	stores := map[int][]*lir.Instr{}
	for _, v := range e.touched {
		if v.changed {
			store := e.element(lir.Store, v.array, e.lane, v.current)
			stage := e.stageAfter(store)
			e.place(kind(stage%2), stage)
			stores[stage] = append(stores[stage], store)
			if v.loaded != nil {
				e.lanes[v.loaded].reloadsBefore = stage + 1
			}
		}
		v.current, v.loaded, v.changed = nil, nil, false
	}
	e.touched = nil
	return stores
}
