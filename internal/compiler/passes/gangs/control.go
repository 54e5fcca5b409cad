package gangs

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// longestTest is the most instructions that are repeated to make a loop's first test at the end of a pass.
const longestTest = 6

// gangLoop is the state of a loop that the gang is in.
type gangLoop struct {
	// passes counts those that are complete.
	passes lir.Variable
	// live holds the lanes that have not left, and left their number. A loop that does not diverge has neither.
	live *variable
	left lir.Variable
	// tested is the If at the start of the body, if the lanes that would leave by it have left already.
	tested *lir.Instr
}

func nothing() {}

func isStore(in *lir.Instr) bool { return in.Op == lir.Store }

// under builds some code for the lanes of a mask.
func (e *emitter) under(mask, masker *lir.Instr, build func()) {
	outer, outerMasker := e.mask, e.masker
	e.mask, e.masker = mask, masker
	build()
	e.mask, e.masker = outer, outerMasker
}

func (e *emitter) branch(in *lir.Instr) {
	f := e.of(in)
	loop, before := e.loops[f.loop], e.mask
	leaves := leavesLoop(in.Body) || leavesLoop(in.Else)
	switch {
	case loop != nil && loop.tested == in:
		return
	case f.serial != 0:
		e.oneByOne(in)
	case e.of(in.Args[0]).uniform && (leaves || f.body.plus(f.otherwise).inGang > longArm || in.Holds(lir.Store)):
		arm := func(block []*lir.Instr) func() {
			return func() { e.under(before, e.masker, func() { e.block(block) }) }
		}
		e.when(e.operand(in.Args[0]), arm(in.Body), arm(in.Else))
	default:
		cond := e.asMask(e.value(in.Args[0]))
		then, otherwise := e.and(before, cond), e.and(before, e.not(cond))
		e.halves[[2]*lir.Instr{then, otherwise}] = before
		e.under(then, in, func() { e.arm(in.Body, f.body) })
		e.under(otherwise, in, func() { e.arm(in.Else, f.otherwise) })
	}
	if leaves && loop.live != nil {
		e.mask = e.stillLive(before, loop)
	}
}

// stillLive narrows a mask to the lanes that have not left a loop.
func (e *emitter) stillLive(mask *lir.Instr, loop *gangLoop) *lir.Instr {
	if e.masker.IsLoop() {
		return e.get(loop.live)
	}
	return e.and(mask, e.get(loop.live))
}

// arm appends one block of an If. A long one is skipped when no lane takes it.
func (e *emitter) arm(block []*lir.Instr, c cost) {
	switch {
	case c.inGang <= shortArm, c.inGang <= longArm && (leavesLoop(block) || holds(block, isStore)):
		e.block(block)
	case c.inGang <= longArm, leavesLoop(block), e.inEdges:
		e.when(e.Apply(form.NeU32, e.count(e.mask), e.Word(0)), func() { e.block(block) }, nothing)
	default:
		e.byCount(c, block, func() { e.block(block) })
	}
}

// byCount has the running lanes go through some code together if they are many, and otherwise one by one.
func (e *emitter) byCount(c cost, code []*lir.Instr, together func()) {
	if e.mask == nil || e.mask == e.counted {
		together()
		return
	}
	count, outer := e.count(e.mask), e.counted
	e.when(e.Apply(form.GtU32, count, e.Word(c.few(e.size))), func() {
		e.counted = e.mask
		together()
		e.counted = outer
	}, func() {
		e.when(e.Apply(form.NeU32, count, e.Word(0)), func() { e.oneByOne(code...) }, nothing)
	})
}

func (e *emitter) exit(in *lir.Instr) {
	loop := e.loops[e.of(in).loop]
	if !e.isTakenByAll(in) {
		e.set(loop.live, e.and(e.not(e.spelled(e.mask)), e.get(loop.live)))
		return
	}
	e.flush()
	if loop.live != nil {
		e.Set(loop.left, e.Word(0))
	}
	e.Exit()
}

func (e *emitter) loop(in *lir.Instr) {
	f, loop := e.of(in), &gangLoop{}
	e.loops[in] = loop
	switch {
	case f.serial != 0:
		e.oneByOne(in)
	case runsOnce(in):
		loop.live = e.declare("live", e.spelled(e.mask))
		e.under(e.mask, in, func() { e.block(in.Body) })
	case f.diverges:
		e.diverging(in, loop)
	default:
		e.byCount(f.body, []*lir.Instr{in}, func() { e.together(in, loop) })
	}
}

// together appends a loop that all running lanes leave at once.
func (e *emitter) together(in *lir.Instr, loop *gangLoop) {
	e.flush()
	loop.passes = e.Declare("passes", e.Word(0))
	repeated := e.Add(e.Copy(in))
	for i, bound := range in.Args {
		repeated.Args[i] = e.value(bound)
	}
	e.values[in] = repeated
	repeated.Body = e.nest(func() {
		e.block(in.Body)
		e.countPass(loop)
	})
}

func (e *emitter) countPass(loop *gangLoop) {
	e.Set(loop.passes, e.Apply(form.AddU32, e.Get(loop.passes), e.Word(1)))
}

// diverging appends a loop that the gang repeats while it is worth it. The lanes that are left finish one by one.
func (e *emitter) diverging(in *lir.Instr, loop *gangLoop) {
	loop.passes, loop.left = e.Declare("passes", e.Word(0)), e.Declare("left", e.Word(0))
	loop.live = e.declare("live", e.spelled(e.mask))
	counter := func() *lir.Instr {
		if in.Op != lir.Loop {
			return nil
		}
		return e.apply(form.AddU32, e.value(in.Args[0]), e.Get(loop.passes))
	}
	test := e.firstTest(in)
	lookAhead := func() {
		e.mask, loop.tested = e.get(loop.live), nil
		if in.Op == lir.Loop {
			e.values[in] = counter()
			e.mask = e.and(e.mask, e.asMask(e.apply(form.LtU32, e.values[in], e.value(in.Args[1]))))
			e.set(loop.live, e.mask)
		}
		if test != nil {
			e.block(test)
			loop.tested = test[len(test)-1]
		}
		e.Set(loop.left, e.count(e.mask))
	}
	e.under(nil, in, func() {
		lookAhead()
		e.Forever(func() {
			e.If(e.Apply(form.LeU32, e.Get(loop.left), e.Word(e.of(in).body.few(e.size))), e.Exit)
			e.mask, e.values[in] = e.get(loop.live), counter()
			e.block(in.Body)
			e.countPass(loop)
			lookAhead()
		})
		e.when(e.Apply(form.NeU32, e.Get(loop.left), e.Word(0)), func() {
			e.mask = e.get(loop.live)
			e.finishOneByOne(in, counter())
		}, nothing)
	})
}

// firstTest gives the start of a loop's body, if that is a short test by which lanes leave and do nothing else.
func (e *emitter) firstTest(loop *lir.Instr) []*lir.Instr {
	end := slices.IndexFunc(loop.Body, func(in *lir.Instr) bool { return in.Op != lir.Var && (in.Op != lir.Pure || !in.IsHarmless()) })
	if end < 0 || end > longestTest {
		return nil
	}
	test := loop.Body[end]
	if test.Op != lir.If || len(test.Else) > 0 || len(test.Body) != 1 || test.Body[0].Op != lir.Exit || e.isTakenByAll(test.Body[0]) {
		return nil
	}
	return loop.Body[:end+1]
}
