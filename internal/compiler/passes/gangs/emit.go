package gangs

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// emitter builds the code of a gang from that of one invocation, which it leaves as it is.
type emitter struct {
	scheduler
	*survey
	Options
	// values holds the gang's value for each of the invocation's.
	values map[*lir.Instr]*lir.Instr
	// mask holds the running lanes. It last narrowed on entering the nest masker, or by an Exit.
	mask, masker *lir.Instr
	// counted is a mask that is known to hold many lanes.
	counted *lir.Instr
	// halves holds the mask that two others were split from.
	halves    map[[2]*lir.Instr]*lir.Instr
	variables map[*lir.Instr]*variable
	// touched lists the variables that have a value in this run.
	touched []*variable
	loops   map[*lir.Instr]*gangLoop
	// memory is what this run has done to each writable buffer, in the order of first use.
	memory   []*bufferState
	segments []*segment
}

// emit gives the code that stands for the loop over the invocations, and the number of its segments.
func emit(s *survey, options Options) (code []*lir.Instr, segments int) {
	e := &emitter{
		scheduler: scheduler{Builder: lir.Builder{Kernel: s.kernel}, lanes: map[*lir.Instr]*laneValue{}, known: map[valueKey]*lir.Instr{}},
		survey:    s, Options: options, values: map[*lir.Instr]*lir.Instr{}, halves: map[[2]*lir.Instr]*lir.Instr{},
		variables: map[*lir.Instr]*variable{}, loops: map[*lir.Instr]*gangLoop{},
	}
	e.lane = e.float(e.New(lir.Loop, lir.Word))
	e.lane.Name = "lane"
	gang := func(first *lir.Instr) {
		e.values[s.root] = e.stepping(first, 1)
		e.block(s.root.Body)
		e.flush()
	}
	if gangs := uint32(s.root.Args[1].N) / s.size; gangs == 1 {
		gang(e.Word(0))
	} else {
		e.Loop(e.Word(0), e.Word(gangs), func(number *lir.Instr) {
			number.Name = "gang"
			gang(e.Apply(form.MulU32, number, e.Word(s.size)))
		})
	}
	e.connect()
	return e.Block, len(e.segments)
}

func (e *emitter) value(in *lir.Instr) *lir.Instr {
	if value := e.values[in]; value != nil {
		return value
	}
	return in
}

// operand gives a value in the class that the invocation has it in.
func (e *emitter) operand(in *lir.Instr) *lir.Instr {
	if in.Class == lir.Bool {
		return e.asTruth(e.value(in))
	}
	return e.value(in)
}

func (e *emitter) block(block []*lir.Instr) {
	for _, in := range block {
		switch {
		case in.Op == lir.Pure:
			e.values[in] = e.pure(in)
		case in.Op == lir.Var:
			e.values[in] = e.read(in)
		case in.Op == lir.Let:
			e.variables[in] = e.declare(in.Name, e.asMask(e.value(in.Args[0])))
		case in.Op == lir.Assign:
			e.assign(in)
		case in.IsMemory():
			e.values[in] = e.access(in)
		case in.Op == lir.If:
			e.branch(in)
		case in.IsLoop():
			e.loop(in)
		case in.Op == lir.Exit:
			e.exit(in)
		case !in.Does(lir.Hints):
			e.Reject(form.Barrier)
		}
	}
}

func (e *emitter) pure(in *lir.Instr) *lir.Instr {
	copied := e.Copy(in)
	for i, arg := range in.Args {
		copied.Args[i] = e.value(arg)
	}
	// A mask may be the same in all lanes, and so be no lane's value.
	hasMask := slices.ContainsFunc(in.Args, func(arg *lir.Instr) bool { return e.value(arg).Class != arg.Class })
	if hasMask || slices.ContainsFunc(copied.Args, e.varies) {
		if result := e.logic(in.Form, copied.Args); result != nil {
			return result
		} else if isVariableDivision(copied) && e.Native(form.Quotient) {
			return e.divide(in.Form, copied.Args[0], copied.Args[1])
		}
	}
	for i, arg := range in.Args {
		copied.Args[i] = e.operand(arg)
	}
	copied.Bare = in.Bare && (e.mask == nil || in.IsHarmless())
	result := e.compute(copied)
	if e.varies(result) {
		return e.asMask(result)
	}
	return result
}

// flush ends the run, and appends its segments.
func (e *emitter) flush() {
	for _, state := range e.memory {
		e.commit(state)
	}
	stores := e.keepVariables()
	for stage, code := range e.stages {
		s := &segment{code: code, last: stores[stage], run: e.run, stage: stage}
		if len(s.code)+len(s.last) > 0 {
			s.loop = e.Emit(lir.Loop, lir.Word, e.Word(0), e.Word(e.size))
			s.loop.Name = e.lane.Name
			e.segments = append(e.segments, s)
		}
	}
	e.run++
	e.stages, e.memory = nil, nil
	clear(e.known)
}

// nest gives what build appends as a block of the gang's. The run must have ended before the nest.
func (e *emitter) nest(build func()) []*lir.Instr {
	return e.Nest(func() {
		build()
		e.flush()
	})
}

// when appends a branch that the whole gang takes.
func (e *emitter) when(cond *lir.Instr, then, otherwise func()) {
	e.flush()
	in := e.Emit(lir.If, lir.Void, cond)
	in.Body, in.Else = e.nest(then), e.nest(otherwise)
}

// sum ends the run, and gives the total of a Word over the lanes.
func (e *emitter) sum(value *lir.Instr) *lir.Instr {
	total := e.Declare("total", e.Word(0))
	e.place(vector, 0, e.Nest(func() { e.Set(total, e.Apply(form.AddU32, e.Get(total), value)) })...)
	e.flush()
	if !e.Native(form.Pinned) {
		return e.Get(total)
	}
	// gcc would turn a test of the total for 0 into one of its last two terms, and leave the loop scalar.
	return e.Add(e.NewPure(form.Pinned, lir.Word, e.Get(total)))
}

// count ends the run, and gives the number of lanes in a mask.
func (e *emitter) count(mask *lir.Instr) *lir.Instr { return e.Apply(form.NegateU32, e.sum(mask)) }
