// Package schedule runs a pipeline's schedule, and reads the plan that it writes.
package schedule

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/signature"
	"github.com/isobyte/isobyte/ir"
)

const (
	wordBytes = 4
	// leastWords is room for some hundred steps.
	leastWords = 1 << 12
)

// Schedule is a valid pipeline, with its names resolved. It is safe for concurrent use.
type Schedule struct {
	// Signature lists what the host gives. A buffer's number is its place there, and the temporaries follow.
	Signature   signature.Signature
	temporaries []ir.Temporary
	steps       []step
	// scalars has the number of each param that the schedule itself takes.
	scalars   []int
	hasPrints bool
	// lastWords is the length of the latest plan, which the next is likely to have too.
	lastWords atomic.Uint32
}

// Value stands in place of a buffer's number where the plan gives the contents.
const Value = -1

type step struct {
	ir.Step
	kernel        int
	workgroupSize [3]uint32
	takes         signature.Signature
	buffers       []int
	// words counts those that follow the step's index in a plan.
	words int
}

// New takes a valid pipeline, which may change afterwards.
func New(p *ir.Pipeline) *Schedule {
	s := &Schedule{Signature: signature.Of(p), temporaries: slices.Clone(p.Temporaries)}
	numbers := map[string]int{"": Value}
	for i, slot := range s.Signature {
		numbers[slot.Name] = i
	}
	for i, t := range p.Temporaries {
		numbers[t.Name] = len(s.Signature) + i
	}
	for _, b := range p.Schedule.HostBuffers()[ir.SchedulePlan+1:] {
		s.scalars = append(s.scalars, numbers[b.Name])
	}
	for _, written := range p.Steps {
		s.steps = append(s.steps, resolve(p, written, numbers))
	}
	notePrint := func(n ir.Node) {
		block, isBlock := n.(*ir.Block)
		s.hasPrints = s.hasPrints || isBlock && block.Debug != nil && !block.Debug.Assert
	}
	for _, statement := range p.Schedule.Entry {
		ir.Walk(statement, notePrint)
	}
	for _, op := range p.Schedule.Ops {
		ir.Walk(&ir.Block{Body: op.Body}, notePrint)
	}
	return s
}

func resolve(p *ir.Pipeline, written ir.Step, numbers map[string]int) step {
	s := step{Step: written}
	for _, name := range written.Buffers {
		s.buffers = append(s.buffers, numbers[name])
	}
	switch written.Kind {
	case ir.Declare:
		s.words = 1
	case ir.Dispatch:
		s.kernel = slices.IndexFunc(p.Kernels, func(k ir.Kernel) bool { return k.Name == written.Kernel })
		program := p.Kernels[s.kernel].Program
		s.workgroupSize, s.takes, s.words = program.WorkgroupSize, signature.Of(program), len(program.WorkgroupSize)
		for i, number := range s.buffers {
			if number == Value {
				s.words += wordsOf(s.takes[i])
			}
		}
	}
	return s
}

func wordsOf(slot signature.Slot) int { return int(dispatch.Ceil(slot.ElementBytes(), wordBytes)) }

// Buffers counts those of the host and the temporaries.
func (s *Schedule) Buffers() int { return len(s.Signature) + len(s.temporaries) }

// Groups is the grid of a schedule.
var Groups = [3]uint32{1, 1, 1}

// Runner runs the schedule's program once.
type Runner func(buffers [][]byte, prints io.Writer) error

// Plan gives the checked plan for host buffers of these sizes in bytes. Of the contents, it reads only
// those of params and byte lengths. The pipeline's prints go to prints, unless that is nil.
func (s *Schedule) Plan(sizes []uint64, contents [][]byte, prints io.Writer, run Runner) (*Plan, error) {
	buffers := make([][]byte, ir.SchedulePlan+1)
	for i, slot := range s.Signature {
		buffers[ir.ScheduleLengths] = binary.LittleEndian.AppendUint32(buffers[ir.ScheduleLengths], uint32(sizes[i]/uint64(slot.Element.Bytes())))
	}
	for _, number := range s.scalars {
		buffers = append(buffers, contents[number])
	}
	words, err := s.write(buffers, run)
	if prints != nil && s.hasPrints {
		// The plan may have taken two runs, and each line is to come once.
		err = run(buffers, prints)
	}
	if failed, isAssert := errors.AsType[*dispatch.AssertError](err); isAssert {
		return nil, Placed(failed.Pos, refused(failed.Message))
	} else if err != nil {
		return nil, err
	}
	if len(words) == 0 {
		return nil, dispatch.Refuse("take fewer steps in each run, and see that every loop ends", "the pipeline's plan has more than %d words", ir.MaxPlanWords)
	}
	plan := &Plan{schedule: s, sizes: slices.Clone(sizes), records: words[wordBytes:]}
	return plan, plan.Each(func(*Action) error { return nil })
}

// write gives the plan's words, or none if there are too many.
func (s *Schedule) write(buffers [][]byte, run Runner) ([]byte, error) {
	for room := max(leastWords, s.lastWords.Load()); ; {
		words := make([]byte, room*wordBytes)
		buffers[ir.SchedulePlan] = words
		if err := run(buffers, nil); err != nil {
			return nil, err
		}
		needed := max(1, binary.LittleEndian.Uint32(words))
		if needed > ir.MaxPlanWords {
			return nil, nil
		}
		if needed <= room {
			s.lastWords.Store(needed)
			return words[:needed*wordBytes], nil
		}
		room = max(needed, min(2*room, ir.MaxPlanWords))
	}
}

// Placed starts an error with a place in the pipeline's source.
func Placed(at ir.Pos, err error) error {
	return fmt.Errorf("%s%w", dispatch.Placed(at, ""), err)
}

func refused(message string) error {
	return dispatch.Refuse("give it lengths and params that pass this assert", "the pipeline refuses its input: %s", cmp.Or(message, "an assert fails"))
}
