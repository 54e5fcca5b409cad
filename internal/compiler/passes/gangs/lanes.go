package gangs

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// laneValue places an instruction that each lane runs. Any other runs once for the gang.
type laneValue struct {
	// run counts the stretches of code between the gang's own branches. Within one, stage orders the
	// segments: the even ones are vector segments, and the odd ones serial.
	run, stage int
	// A floating value stands in no stage. Each segment that needs it computes it.
	floating bool
	// A variable's load may be repeated in the stages of its run below reloadsBefore.
	reloadsBefore int
	// first is set for a Word that is first + step*lane.
	first *lir.Instr
	step  uint32
}

// kind is that of a segment, and the remainder of its stage by two.
type kind int

const (
	vector kind = iota
	serial
)

type valueKey struct {
	form form.ID
	bare bool
	n    uint64
	args [4]*lir.Instr
}

// scheduler gathers what the lanes do in one run, and appends to its Block what the gang does once.
type scheduler struct {
	lir.Builder
	// lane stands for the lane's number, until each segment puts its counter there.
	lane   *lir.Instr
	lanes  map[*lir.Instr]*laneValue
	run    int
	stages [][]*lir.Instr
	// known holds the values of this run, so that equal ones are the same.
	known map[valueKey]*lir.Instr
}

func (s *scheduler) varies(in *lir.Instr) bool { return s.lanes[in] != nil }

// stageAfter gives the first stage in which all operands within some code are ready.
func (s *scheduler) stageAfter(code ...*lir.Instr) (stage int) {
	lir.Walk(code, func(in *lir.Instr) {
		for _, arg := range in.Args {
			if v := s.lanes[arg]; v != nil && v.run == s.run {
				stage = max(stage, v.stage)
			}
		}
	})
	return stage
}

// place appends some code to the first stage of a kind, from earliest on, that it can stand in.
func (s *scheduler) place(of kind, earliest int, code ...*lir.Instr) (stage int) {
	stage = max(earliest, s.stageAfter(code...))
	if kind(stage%2) != of {
		stage++
	}
	s.stages = append(s.stages, make([][]*lir.Instr, max(stage+1-len(s.stages), 0))...)
	s.stages[stage] = append(s.stages[stage], code...)
	for _, in := range code {
		s.lanes[in] = &laneValue{run: s.run, stage: stage}
	}
	return stage
}

func (s *scheduler) float(in *lir.Instr) *lir.Instr {
	s.lanes[in] = &laneValue{run: s.run, stage: s.stageAfter(in), floating: true}
	return in
}

// apply computes an operator on values that may vary.
func (s *scheduler) apply(op form.ID, args ...*lir.Instr) *lir.Instr {
	info := form.Describe(op)
	if info.Predicate {
		return s.compute(s.NewPure(op, lir.Bool, args...))
	}
	return s.compute(s.NewPure(op, lir.ClassOf(info.Result), args...))
}

// compute gives the value of a new Pure instruction.
func (s *scheduler) compute(in *lir.Instr) *lir.Instr {
	key := valueKey{form: in.Form, bare: in.Bare, n: in.N}
	copy(key.args[:], in.Args)
	if s.known[key] == nil {
		s.known[key] = s.schedule(in)
	}
	return s.known[key]
}

func (s *scheduler) schedule(in *lir.Instr) *lir.Instr {
	if !slices.ContainsFunc(in.Args, s.varies) {
		return s.Add(in)
	}
	if stepping := s.asStepping(in); stepping != nil {
		return stepping
	}
	switch source := s.lanes[in.Args[0]]; {
	case in.Class == lir.Bool, in.Class.IsPacked(), in.Form == form.CastU32U64, in.Class == lir.Wide && s.isOffset(in):
		// No array holds the first two, and the others are cheaper to compute than to keep.
		s.float(in)
	case in.Form == form.Unpack && !source.floating && source.run == s.run:
		s.place(kind(source.stage%2), 0, in)
	case isScalarOnly(in.Form) || isVariableDivision(in):
		s.place(serial, 0, in)
	default:
		s.place(vector, 0, in)
	}
	return in
}

// isOffset reports whether an instruction is part of a wide index.
func (s *scheduler) isOffset(in *lir.Instr) bool {
	return narrowed[in.Form] != form.None && !slices.ContainsFunc(in.Args, func(arg *lir.Instr) bool {
		return s.varies(arg) && (!s.lanes[arg].floating || arg.Form == form.CastU32U64 && s.lanes[arg.Args[0]].first == nil)
	})
}

// stepping gives first + step*lane, in a spelling that shows compilers as much.
func (s *scheduler) stepping(first *lir.Instr, step uint32) *lir.Instr {
	if step == 0 {
		return first
	}
	offset := s.lane
	if step != 1 {
		offset = s.float(s.NewPure(form.MulU32, lir.Word, s.lane, s.Word(step)))
	}
	value := s.float(s.NewPure(form.AddU32, lir.Word, first, offset))
	s.lanes[value].first, s.lanes[value].step = first, step
	return value
}

// stepsOf takes a Word apart. It gives nil for one that does not step evenly.
func (s *scheduler) stepsOf(in *lir.Instr) (first *lir.Instr, step uint32) {
	if v := s.lanes[in]; v != nil {
		return v.first, v.step
	}
	return in, 0
}

func (s *scheduler) asStepping(in *lir.Instr) *lir.Instr {
	if in.Class != lir.Word || len(in.Args) != 2 {
		return nil
	}
	step := stepOf(in, func(arg *lir.Instr) int64 {
		if first, step := s.stepsOf(arg); first != nil {
			return int64(int32(step))
		}
		return irregular
	})
	if step == irregular {
		return nil
	}
	x, _ := s.stepsOf(in.Args[0])
	y, _ := s.stepsOf(in.Args[1])
	return s.stepping(s.apply(in.Form, x, y), uint32(step))
}
