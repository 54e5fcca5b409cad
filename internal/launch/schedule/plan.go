package schedule

import (
	"encoding/binary"
	"slices"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/ir"
)

// Plan is the steps of one run.
type Plan struct {
	schedule *Schedule
	sizes    []uint64
	records  []byte
}

// Action is one step of a plan. It lasts until the next.
type Action struct {
	At   ir.Pos
	Kind ir.StepKind
	// Buffers has the number of the buffer to declare or clear, or that of each which the kernel takes.
	Buffers []int

	// Kernel is an index of the pipeline's kernels.
	Kernel int
	Groups [3]uint32
	// Values has the contents wherever Buffers has Value. They last as long as the plan.
	Values [][]byte

	// Bytes is the size of a new temporary, and Ended lists those that it puts out of use.
	Bytes uint64
	Ended []int
}

// Each calls do for each action in order, up to the first error.
func (p *Plan) Each(do func(*Action) error) error {
	r := reader{Schedule: p.schedule, rest: p.records, sizes: make([]uint64, p.schedule.Buffers())}
	copy(r.sizes, p.sizes)
	for len(r.rest) > 0 {
		index := uint64(r.word())
		if index >= uint64(len(r.steps)) || len(r.rest) < r.steps[index].words*wordBytes {
			return dispatch.Refuse("convert the pipeline from its text again", "the pipeline's schedule wrote a damaged plan")
		}
		s := &r.steps[index]
		if err := r.read(s); err != nil {
			return Placed(s.At, err)
		}
		if err := do(&r.action); err != nil {
			return err
		}
	}
	return nil
}

type reader struct {
	*Schedule
	rest  []byte
	sizes []uint64
	// live has the numbers of the temporaries in use.
	live   []int
	action Action
}

func (r *reader) word() uint32 {
	word := binary.LittleEndian.Uint32(r.rest)
	r.rest = r.rest[wordBytes:]
	return word
}

func (r *reader) temporary(number int) *ir.Temporary { return &r.temporaries[number-len(r.Signature)] }

func (r *reader) read(s *step) error {
	r.action = Action{At: s.At, Kind: s.Kind, Buffers: s.buffers, Kernel: s.kernel, Values: r.action.Values[:0], Ended: r.action.Ended[:0]}
	switch s.Kind {
	case ir.Refuse:
		return refused(s.Message)
	case ir.Declare:
		r.declare(s.buffers[0])
		return nil
	}
	for _, number := range s.buffers {
		if number >= len(r.Signature) && !slices.Contains(r.live, number) {
			return dispatch.Refuse("declare it before this step", "the temporary %s is not in use", source.Quote(r.temporary(number).Name))
		}
	}
	if s.Kind == ir.Clear {
		return nil
	}
	return r.dispatch(s)
}

func (r *reader) declare(number int) {
	declared := r.temporary(number)
	for len(r.live) > 0 && r.temporary(r.live[len(r.live)-1]).Depth >= declared.Depth {
		r.action.Ended, r.live = append(r.action.Ended, r.live[len(r.live)-1]), r.live[:len(r.live)-1]
	}
	r.action.Bytes = uint64(r.word()) * uint64(declared.ItemBytes)
	r.live, r.sizes[number] = append(r.live, number), r.action.Bytes
}

func (r *reader) dispatch(s *step) error {
	r.action.Groups = [3]uint32{r.word(), r.word(), r.word()}
	for i, number := range s.buffers {
		var value []byte
		if number == Value {
			value, r.rest = r.rest[:s.takes[i].ElementBytes()], r.rest[wordsOf(s.takes[i])*wordBytes:]
		} else if err := s.takes[i].CheckSize(r.sizes[number]); err != nil {
			return err
		}
		r.action.Values = append(r.action.Values, value)
	}
	return dispatch.CheckGroups(r.action.Groups, s.workgroupSize)
}
