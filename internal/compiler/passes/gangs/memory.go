package gangs

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// address is where the lanes make an access.
type address struct {
	buffer *lir.Buffer
	// index is a Word. length is nil if it is in bounds in every lane, running or not.
	index, length *lir.Instr
	// wide says that it was computed in 64 bits, and so does not wrap from lane to lane if it needs no length.
	wide bool
}

// bufferState is what a run has done to a writable buffer.
type bufferState struct {
	buffer *lir.Buffer
	// stage is that of the last access.
	stage int
	// value is what each lane's element at some address holds, or nil. The elements differ, and are in bounds
	// unless the value is pending: then it has still to be stored there, in the lanes of the mask.
	at          address
	value, mask *lir.Instr
	pending     bool
}

func (e *emitter) stateOf(buffer *lir.Buffer) *bufferState {
	if i := slices.IndexFunc(e.memory, func(state *bufferState) bool { return state.buffer == buffer }); i >= 0 {
		return e.memory[i]
	}
	e.memory = append(e.memory, &bufferState{buffer: buffer})
	return e.memory[len(e.memory)-1]
}

// placeAccesses places some code after all earlier accesses to the writable buffers of these ones.
func (e *emitter) placeAccesses(of kind, accesses []*lir.Instr, code ...*lir.Instr) {
	earliest := 0
	for _, in := range accesses {
		state := e.stateOf(in.Buffer)
		e.commit(state)
		earliest = max(earliest, state.stage)
	}
	stage := e.place(of, earliest, code...)
	for _, in := range accesses {
		if in.Buffer.Access.Writable() {
			e.stateOf(in.Buffer).stage = stage
		}
	}
}

func (e *emitter) addressOf(in *lir.Instr) address {
	at := address{buffer: in.Buffer, index: e.narrow(in.Args[0]), wide: in.Args[0].Class == lir.Wide}
	switch {
	case !in.Bare:
		at.length = e.value(in.Length())
	case e.mask == nil, in.Anywhere && !e.of(in.Args[0]).overruns:
	case in.Buffer.Access.Host():
		at.length = e.Input(form.BufLen, lir.ParameterLengths+uint64(in.Buffer.Index))
	default:
		at.length = e.Word(in.Buffer.Count)
	}
	return at
}

var narrowed = map[form.ID]form.ID{form.AddU64: form.AddU32, form.SubU64: form.SubU32, form.MulU64: form.MulU32}

// narrow gives an index as a Word.
func (e *emitter) narrow(index *lir.Instr) *lir.Instr {
	op, isSum := narrowed[index.Form]
	switch {
	case index.Class == lir.Word:
		return e.value(index)
	case index.Op == lir.Const:
		return e.Word(uint32(index.N))
	case index.Form == form.CastU32U64:
		return e.value(index.Args[0])
	case isSum:
		return e.apply(op, e.narrow(index.Args[0]), e.narrow(index.Args[1]))
	}
	return e.apply(form.CastU64U32, e.value(index))
}

// isContiguousAt reports whether neighbouring lanes touch neighbouring registers.
func (e *emitter) isContiguousAt(at address) bool {
	_, step := e.stepsOf(at.index)
	return step == 1 && !at.buffer.Element.IsPacked()
}

// accessAt makes an access that stands in no block yet.
func (e *emitter) accessAt(op lir.Op, at address, operands ...*lir.Instr) *lir.Instr {
	index := at.index
	// An index that steps by 1 cannot wrap without passing the one that no buffer has.
	if first, step := e.stepsOf(index); at.length == nil && e.WideOffsets && (step == 1 || at.wide && int32(step) > 0) {
		offset := e.float(e.NewPure(form.MulU64, lir.Wide, e.apply(form.CastU32U64, e.lane), e.Const(lir.Wide, uint64(step))))
		index = e.float(e.NewPure(form.AddU64, lir.Wide, e.apply(form.CastU32U64, first), offset))
	}
	return e.Nest(func() { e.Access(op, at.buffer, at.length, append([]*lir.Instr{index}, operands...)...) })[0]
}

func (e *emitter) access(in *lir.Instr) *lir.Instr {
	switch at := e.addressOf(in); in.Op {
	case lir.Load:
		return e.load(in, at)
	case lir.Store:
		e.store(at, e.value(in.Args[1]))
		return nil
	default:
		return e.atomic(in, at)
	}
}

func (e *emitter) load(in *lir.Instr, at address) *lir.Instr {
	writable := at.buffer.Access.Writable()
	if !writable && !e.varies(at.index) {
		return e.Add(e.accessAt(lir.Load, at))
	}
	state := e.stateOf(at.buffer)
	if state.value != nil && state.at.index == at.index && state.mask == nil && state.at.length == nil {
		return state.value
	}
	of, isOwn := serial, e.isContiguousAt(at)
	if (isOwn || !e.varies(at.index) && !at.buffer.Element.IsPacked()) && !at.buffer.Atomic && !e.Pinned[in] {
		of = vector
	}
	if first, _ := e.stepsOf(at.index); first == nil && e.mask != nil && at.length != nil {
		// The lanes that are off would miss the caches, and make the guard hard to predict.
		at.index = e.and(e.mask, at.index)
	}
	loaded := e.accessAt(lir.Load, at)
	loaded.Name = in.Name
	e.placeAccesses(of, []*lir.Instr{in}, loaded)
	// No other invocation may write what this one has loaded, so it may store the same again.
	if writable && isOwn && e.mask == nil && at.length == nil && !at.buffer.Atomic {
		state.at, state.value = at, loaded
	}
	return loaded
}

// store puts off a store, so that one in another arm can join it, and the two may need no mask.
func (e *emitter) store(at address, value *lir.Instr) {
	state, mask := e.stateOf(at.buffer), e.mask
	if state.value != nil && state.at.index == at.index && !value.Class.IsPacked() {
		value, mask = e.blend(mask, value, state.value), e.union(state.mask, mask)
		if state.at.length == nil {
			at = state.at
		}
	} else {
		e.commit(state)
	}
	state.at, state.value, state.mask, state.pending = at, value, mask, true
	if _, step := e.stepsOf(at.index); step != 1 && mask == nil {
		e.commit(state)
	}
}

func (e *emitter) union(x, y *lir.Instr) *lir.Instr {
	if x == nil || y == nil {
		return nil
	} else if whole, areHalves := e.halves[[2]*lir.Instr{x, y}]; areHalves {
		return whole
	}
	return e.apply(form.BitOrU32, x, y)
}

// commit makes the pending store, and forgets what the buffer holds.
func (e *emitter) commit(state *bufferState) {
	at, value, mask, pending := state.at, state.value, state.mask, state.pending
	state.value, state.mask, state.pending = nil, nil, false
	if !pending {
		return
	}
	store := e.accessAt(lir.Store, at, value)
	of, code := serial, []*lir.Instr{store}
	switch {
	case !e.isContiguousAt(at):
		code = e.masked(mask, code)
	case mask == nil:
		of = vector
	case !at.buffer.Access.Host() && value.Class == lir.Word:
		// Only this thread sees the memory, so a lane that is off can store what it has just loaded.
		old := e.accessAt(lir.Load, at)
		of, code = vector, append(e.Nest(func() {
			e.Add(old)
			store.Args[1] = e.Apply(form.BitXorU32, old, e.Apply(form.BitAndU32, e.Apply(form.BitXorU32, old, value), mask))
		}), store)
	default:
		code = e.masked(mask, code)
	}
	state.stage = e.place(of, state.stage, code...)
}

func (e *emitter) atomic(in *lir.Instr, at address) *lir.Instr {
	if e.addsUp(in) {
		e.commit(e.stateOf(at.buffer))
		total := e.sum(e.and(e.mask, e.value(in.Args[1])))
		add := e.accessAt(lir.Atomic, at, total)
		add.Form = in.Form
		e.If(e.Apply(form.NeU32, total, e.Word(0)), func() { e.Add(add) })
		return nil
	}
	var operands []*lir.Instr
	for _, arg := range in.Args[1:len(form.Describe(in.Form).Operands)] {
		operands = append(operands, e.value(arg))
	}
	update := e.accessAt(lir.Atomic, at, operands...)
	update.Form = in.Form
	old := e.New(lir.Let, in.Class, e.Const(in.Class, 0))
	result := e.New(lir.Var, in.Class, old)
	code := e.masked(e.mask, []*lir.Instr{update, e.New(lir.Assign, lir.Void, old, update)})
	e.placeAccesses(serial, []*lir.Instr{in}, slices.Concat([]*lir.Instr{old}, code, []*lir.Instr{result})...)
	return result
}
