package bindings

import (
	"cmp"
	"slices"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/dispatch"
	"github.com/isobyte/isobyte/internal/launch/schedule"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

var portable = lower.Options{ABI: lower.ABI2}

// tables is a lowered job with numbers for names, as C and Python follow it. The buffers are numbered:
// the arguments, the temporaries, and the schedule's lengths and plan. A kernel has one step.
type tables struct {
	Kernels     []kernel
	Temporaries []lower.BundleTemporary
	Steps       []step
	Schedule    *step
}

type kernel struct {
	Entry, Code   string
	WorkgroupSize [3]uint32
	BlockBytes    uint32
	Takes         []bounds
}

type step struct {
	Kind    ir.StepKind
	Kernel  int
	Buffers []int
	Message string
}

func tabulate(job ir.Job, arguments []argument, target lower.Target) (*tables, error) {
	numbers := map[string]int{"": schedule.Value}
	var all []int
	for i, a := range arguments {
		numbers[a.Buffer], all = i, append(all, i)
	}
	if p, isKernel := job.(*ir.Program); isKernel {
		result, err := lower.Lower(p, target, portable)
		if err != nil {
			return nil, err
		}
		t := &tables{Kernels: []kernel{kernelOf(result)}, Steps: []step{{Kind: ir.Dispatch, Buffers: all}}}
		return t, t.checkParams(t.Steps[0], arguments)
	}
	bundle, err := lower.Pipeline(job.(*ir.Pipeline), target, portable)
	if err != nil {
		return nil, err
	}
	t, parts := &tables{Temporaries: bundle.Temporaries}, bundle.Parts()
	for _, part := range parts {
		t.Kernels = append(t.Kernels, kernelOf(part.Result))
	}
	for i, temporary := range bundle.Temporaries {
		numbers[temporary.Name] = len(arguments) + i
	}
	lengths := len(arguments) + len(t.Temporaries)
	t.Schedule = &step{Kind: ir.Dispatch, Buffers: []int{lengths, lengths + 1}}
	for _, scalar := range bundle.Schedule.Manifest.Arguments()[ir.SchedulePlan+1:] {
		t.Schedule.Buffers = append(t.Schedule.Buffers, numbers[scalar.Name])
	}
	for _, written := range bundle.Steps {
		s := step{Kind: written.Kind, Kernel: 1 + slices.IndexFunc(bundle.Kernels, func(p lower.Part) bool { return p.Name == written.Kernel })}
		if s.Kind == ir.Refuse {
			s.Message = cmp.Or(source.Printable(written.Message), "an assert fails")
		}
		for _, name := range written.Buffers {
			s.Buffers = append(s.Buffers, numbers[name])
		}
		t.Steps = append(t.Steps, s)
	}
	for _, s := range append(t.Steps, *t.Schedule) {
		err = cmp.Or(err, t.checkParams(s, arguments))
	}
	return t, err
}

func kernelOf(result *lower.Result) kernel {
	m := result.Manifest
	k := kernel{Entry: m.EntryPoint, Code: string(result.Code), WorkgroupSize: m.WorkgroupSize, BlockBytes: m.ParameterBytes()}
	for _, taken := range m.Arguments() {
		k.Takes = append(k.Takes, boundsOf("buffer "+source.Quote(taken.Name), taken.ElementBytes, taken.MaxBytes))
	}
	for _, param := range m.Params {
		k.Takes[param.Position].Offset = param.Offset
	}
	return k
}

// checkParams refuses a param that would have to be read from a buffer, which only JSON can ask for.
func (t *tables) checkParams(s step, arguments []argument) error {
	if s.Kind != ir.Dispatch {
		return nil
	}
	for i, taken := range t.Kernels[s.Kernel].Takes {
		number := s.Buffers[i]
		isValue := number == schedule.Value || number < len(arguments) && (arguments[number].IsParam || arguments[number].Measures >= 0)
		if taken.Offset != 0 && !isValue {
			return dispatch.Refuse("give it a param or a value, or bind it to Go", "a kernel's %s is filled from another buffer", taken.Name)
		}
	}
	return nil
}
