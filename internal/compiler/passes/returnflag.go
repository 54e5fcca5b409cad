package passes

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/lir"
)

// pollInterval is how many loop passes go by between two looks for a live invocation.
const pollInterval = 64

// flagReturns keeps returned invocations arriving at barriers.
//
// Every invocation runs the spine, returned or not. Off the spine, a Return clears a flag, and what
// has an effect runs only while the flag is set. After the last barrier, Return is itself again.
func flagReturns(k *lir.Kernel, _ *Options) {
	end := barriersEnd(k.Body)
	head := k.Body[:end]
	if !slices.ContainsFunc(head, func(in *lir.Instr) bool { return in.Holds(lir.Return) }) {
		return
	}
	f := &flagger{Builder: lir.Builder{Kernel: k}, spine: spineOf(k, head)}
	if !slices.ContainsFunc(head, f.returnsOffSpine) {
		return
	}
	f.alive = f.Declare("alive", k.Truth(true))
	f.ticks = f.Declare("ticks", k.Word(0))
	f.probe = f.Declare("probe", k.Word(0))
	f.answer = k.AddBuffer(&lir.Buffer{Name: "probe_alive", Access: variant.Workgroup, Element: lir.Word, Count: 1})
	f.spineBlock(head)
	if end < len(k.Body) {
		f.If(f.returned(), func() { f.Emit(lir.Return, lir.Void) })
	}
	k.Body = append(f.Block, k.Body[end:]...)
	repairScopes(k)
}

// barriersEnd gives the length of the shortest start of a block that holds all its barriers and exchanges.
func barriersEnd(block []*lir.Instr) int {
	waits := func(in *lir.Instr) bool { return in.Does(lir.Waits) }
	end := len(block)
	for end > 0 && first(block[end-1:end], waits) == nil {
		end--
	}
	return end
}

type flagger struct {
	lir.Builder
	spine []bool
	alive lir.Variable
	// ticks counts loop passes, and probe is the first invocation not yet seen to have returned.
	ticks, probe lir.Variable
	answer       *lir.Buffer
	// anyReturned is set once some invocation may have cleared its flag.
	anyReturned bool
}

func (f *flagger) returned() *lir.Instr { return f.Apply(form.Not, f.Get(f.alive)) }

// returnsOffSpine leaves out a Return that stands right on the spine: all invocations take it together.
func (f *flagger) returnsOffSpine(in *lir.Instr) bool {
	if !f.spine[in.ID] {
		return in.IsNest() && in.Holds(lir.Return)
	}
	return slices.ContainsFunc(in.Body, f.returnsOffSpine) || slices.ContainsFunc(in.Else, f.returnsOffSpine)
}

func (f *flagger) spineBlock(block []*lir.Instr) {
	// guard is the open `if alive`, which takes instructions until the flag may change.
	var guard *lir.Instr
	for _, in := range block {
		if f.spine[in.ID] || in.Op == lir.Return {
			f.onSpine(in)
			guard = nil
			continue
		}
		if guard == nil && f.anyReturned && (in.IsNest() || in.IsMemory()) {
			guard = f.Emit(lir.If, lir.Void, f.Get(f.alive))
		}
		returns := in.Holds(lir.Return)
		if returns {
			in = f.withFlag(in)
		}
		if guard != nil {
			guard.Body = append(guard.Body, in)
		} else {
			f.Add(in)
		}
		if returns {
			guard = nil
			f.anyReturned = true
		}
	}
}

func (f *flagger) onSpine(in *lir.Instr) {
	if isExchange(in) && f.anyReturned {
		// A returned invocation gives zero or false.
		in.Args[0] = f.Select(f.Get(f.alive), in.Args[0], f.Zero(in.Args[0].Class))
	}
	f.Add(in)
	if !in.IsNest() {
		return
	}
	f.anyReturned = f.anyReturned || in.IsLoop() && f.returnsOffSpine(in)
	in.Body = f.Nest(func() {
		if in.IsLoop() && f.anyReturned {
			f.poll()
		}
		f.spineBlock(in.Body)
	})
	in.Else = f.Nest(func() { f.spineBlock(in.Else) })
}

// poll ends the workgroup soon after all of it has returned. The invocations are asked in turn,
// and each is found returned only once, so this needs neither atomics nor more than one word.
func (f *flagger) poll() {
	zero, one := f.Word(0), f.Word(1)
	ticks := f.Apply(form.AddU32, f.Get(f.ticks), one)
	f.Set(f.ticks, ticks)
	f.If(f.Apply(form.EqU32, ticks, f.Word(pollInterval)), func() {
		f.Set(f.ticks, zero)
		f.Forever(func() {
			asked := f.Get(f.probe)
			f.If(f.Apply(form.EqU32, asked, f.Word(f.Invocations())), func() { f.Emit(lir.Return, lir.Void) })
			f.If(f.Apply(form.EqU32, f.LocalIndex(), asked), func() { f.Access(lir.Store, f.answer, nil, zero, f.Bit(f.Get(f.alive))) })
			f.Emit(lir.Barrier, lir.Void)
			answer := f.UniformLoad(f.answer, zero)
			f.Emit(lir.Barrier, lir.Void)
			f.If(f.Apply(form.NeU32, answer, zero), f.Exit)
			f.Set(f.probe, f.Apply(form.AddU32, asked, one))
		})
	})
}

// withFlag gives a nest that is off the spine, with each Return clearing the flag.
func (f *flagger) withFlag(nest *lir.Instr) *lir.Instr {
	clearFlag := func() { f.Set(f.alive, f.Truth(false)) }
	return f.Nest(func() { f.AddWithoutReturns(nest, clearFlag, f.returned) })[0]
}
