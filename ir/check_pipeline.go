package ir

import (
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
)

// Accept gives nil when the pipeline is valid and its kernels are within a target's claim. The schedule
// runs on the host, so the claim does not bind it.
func (p *Pipeline) Accept(target string, claim Version) error {
	c := pipelineChecker{Pipeline: p, buffers: map[string]*Buffer{}, temporaries: map[string]bool{}, kernels: map[string]*Program{}}
	if p.Schedule == nil || slices.ContainsFunc(p.Kernels, func(k Kernel) bool { return k.Program == nil }) {
		c.fault(p.At, "the pipeline lacks its schedule, or a kernel its program", "give each a program")
		return c.faults.Err()
	}
	// The buffers are checked as those of a kernel that does nothing.
	given := &Program{At: p.At, Spec: Latest, WorkgroupSize: [3]uint32{1, 1, 1}, Buffers: slices.Clone(p.Buffers)}
	for i := range given.Buffers {
		given.Buffers[i].Binding = uint32(i)
	}
	for _, onHost := range []*Program{given, p.Schedule} {
		if err := onHost.Accept(target, Latest); err != nil {
			return err
		}
	}
	for _, kernel := range p.Kernels {
		if err := kernel.Program.Accept(target, claim); err != nil {
			return err
		}
	}
	c.checkNames()
	c.checkSchedule()
	for i := range p.Steps {
		c.checkStep(&p.Steps[i])
	}
	return c.faults.Err()
}

type pipelineChecker struct {
	*Pipeline
	buffers     map[string]*Buffer
	temporaries map[string]bool
	kernels     map[string]*Program
	faults      ErrorList
}

func (c *pipelineChecker) fault(at Pos, message, fix string) {
	c.faults = append(c.faults, &Error{Pos: at, Code: rule.Mismatch, Message: message, Fix: fix})
}

func (c *pipelineChecker) checkNames() {
	for i := range c.Buffers {
		b := &c.Buffers[i]
		if c.buffers[b.Name] = b; !b.Access.Host() {
			c.fault(b.At, fmt.Sprintf("a host cannot give %s buffer %s", b.Access, source.Quote(b.Name)), "move it into a kernel")
		}
	}
	for _, t := range c.Temporaries {
		if t.Name == "" || c.buffers[t.Name] != nil || c.temporaries[t.Name] {
			c.fault(t.At, "the temporary "+source.Quote(t.Name)+" has no name of its own", "rename it")
		}
		if t.ItemBytes == 0 {
			c.fault(t.At, "the items of the temporary "+source.Quote(t.Name)+" have no size", "give their bytes")
		}
		c.temporaries[t.Name] = true
	}
	for _, kernel := range c.Kernels {
		if kernel.Name == "" || c.kernels[kernel.Name] != nil {
			c.fault(kernel.Program.At, "the kernel "+source.Quote(kernel.Name)+" has no name of its own", "rename it")
		}
		c.kernels[kernel.Name] = kernel.Program
	}
	if len(c.Kernels) > MaxKernels {
		c.fault(c.At, fmt.Sprintf("the pipeline has more than %d kernels", MaxKernels), "split it")
	}
}

func (c *pipelineChecker) checkSchedule() {
	taken := c.Schedule.HostBuffers()
	holdsWords := func(i int, access Access) bool {
		return i < len(taken) && taken[i].Access == access && taken[i].Element == U32 && taken[i].Struct == nil
	}
	if c.Schedule.WorkgroupSize != [3]uint32{1, 1, 1} || !holdsWords(ScheduleLengths, ReadOnly) || !holdsWords(SchedulePlan, ReadWrite) {
		c.fault(c.Schedule.At, "the schedule is not one invocation that reads lengths and writes a plan",
			"give it a workgroup size of 1, and start its buffers with a ReadOnly and a ReadWrite one of U32")
		return
	}
	for _, b := range taken[SchedulePlan+1:] {
		if given := c.buffers[b.Name]; given == nil || !given.IsScalar() || !b.IsScalar() || given.Element != b.Element {
			c.fault(b.At, "the schedule takes "+source.Quote(b.Name)+", which is no param or byte length of the pipeline", "add it to the pipeline's buffers")
		}
	}
}

func (c *pipelineChecker) checkStep(s *Step) {
	switch s.Kind {
	case Dispatch:
		c.checkDispatch(s)
	case Declare:
		if len(s.Buffers) != 1 || !c.temporaries[s.Buffers[0]] {
			c.fault(s.At, "the step declares no temporary", "name one of the pipeline's")
		}
	case Clear:
		if len(s.Buffers) != 1 || !c.writable(s.Buffers[0]) {
			c.fault(s.At, "the step has no buffer that it may clear", "name one temporary or ReadWrite buffer")
		}
	case Refuse:
	default:
		c.fault(s.At, "no step is of the kind "+source.Quote(string(s.Kind)), "use dispatch, declare, clear or refuse")
	}
}

func (c *pipelineChecker) writable(name string) bool {
	return c.temporaries[name] || c.buffers[name] != nil && c.buffers[name].Access.Writable()
}

func (c *pipelineChecker) checkDispatch(s *Step) {
	kernel := c.kernels[s.Kernel]
	if kernel == nil {
		c.fault(s.At, "the pipeline has no kernel "+source.Quote(s.Kernel), "add it")
		return
	}
	taken := kernel.HostBuffers()
	if len(taken) != len(s.Buffers) {
		c.fault(s.At, fmt.Sprintf("kernel %s takes %d buffers, not %d", source.Quote(s.Kernel), len(taken), len(s.Buffers)), "name one for each")
		return
	}
	for i, name := range s.Buffers {
		given, place := c.buffers[name], "buffer "+source.Quote(taken[i].Name)+" of kernel "+source.Quote(s.Kernel)
		switch {
		case name != "" && given == nil && !c.temporaries[name]:
			c.fault(s.At, "the pipeline has no buffer "+source.Quote(name), "declare it")
		case taken[i].IsScalar() != (name == "" || given != nil && given.IsScalar()):
			c.fault(s.At, "only one of "+place+" and its argument is a single value", "give a param a param or a value, and a buffer a buffer")
		case name == "":
		case given != nil && given.Element != taken[i].Element:
			c.fault(s.At, fmt.Sprintf("%s holds %s, but %s holds %s", source.Quote(name), given.Element, place, taken[i].Element), "give both one type")
		case taken[i].Access.Writable() && !c.writable(name):
			c.fault(s.At, source.Quote(name)+" cannot be written, as "+place+" may be", "declare it ReadWrite")
		case slices.Contains(s.Buffers[:i], name):
			c.fault(s.At, "the dispatch takes "+source.Quote(name)+" twice", "pass it once; buffers never alias")
		}
	}
}
