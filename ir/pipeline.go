package ir

// Job is what a file holds to be run: a *Program or a *Pipeline.
type Job interface {
	// HostBuffers lists the buffers that the host gives, in the order that a run takes them.
	HostBuffers() []Buffer
	// Accept gives nil when the job is valid and within a target's claim; see [Analysis.Accept].
	Accept(target string, claim Version) error
}

// Accept is [Analysis.Accept] for a program that has not been analyzed.
func (p *Program) Accept(target string, claim Version) error {
	return Analyze(p).Accept(p, target, claim)
}

// Pipeline is a job of several dispatches.
//
// Which steps it takes, and their sizes, depend on the lengths of its buffers and on its params, but never
// on what the buffers hold. So a host first runs the Schedule, which writes a plan, and can then give the
// whole plan to a device at once.
type Pipeline struct {
	At Pos
	// Buffers are those that the host gives, params and byte lengths among them. Their bindings do not count.
	Buffers     []Buffer
	Temporaries []Temporary
	Kernels     []Kernel
	Steps       []Step
	// Schedule is run as one invocation. Its first host buffer holds a U32 for each of Buffers, its length.
	// Its second takes the plan. Any others are params and byte lengths of the pipeline, by their names.
	//
	// The plan's first word counts its words. If there are more than the buffer holds, the host runs the
	// schedule again with a longer one. Records follow: the index of a step, and the words that its kind lists.
	Schedule *Program
}

// The positions of the schedule's first host buffers.
const (
	ScheduleLengths = iota
	SchedulePlan
)

// MaxPlanWords bounds a plan, and MaxKernels the kernels of a pipeline.
const (
	MaxPlanWords = 1 << 26
	MaxKernels   = 256
)

// HostBuffers gives the pipeline's Buffers.
func (p *Pipeline) HostBuffers() []Buffer { return p.Buffers }

// NotAKernel is the error for the pipeline in a place that takes one program.
func (p *Pipeline) NotAKernel() error {
	return ErrorList{{Pos: p.At, Message: "the file holds a pipeline, where one kernel is needed", Fix: "read it as a pipeline, or name one of its kernels"}}
}

// Kernel is a program of a pipeline.
type Kernel struct {
	Name    string
	Program *Program
}

// Temporary is a buffer that a pipeline makes for itself.
type Temporary struct {
	At   Pos
	Name string
	// ItemBytes is the size of what its length counts.
	ItemBytes uint32
	// Depth counts the temporaries in use around it. Declaring it ends those of this depth or more.
	Depth uint32
}

// StepKind says what a step does, and which words follow it in a plan.
type StepKind string

// The kinds of step.
const (
	// Dispatch runs a kernel. Its words are the workgroups on three axes, and then one element, filled up to
	// whole words, for each empty name among the step's Buffers.
	Dispatch StepKind = "dispatch"
	// Declare makes a temporary, all zero. Its word is the length.
	Declare StepKind = "declare"
	// Clear sets a buffer to zero.
	Clear StepKind = "clear"
	// Refuse stands for an assert that failed. No step of such a plan may run.
	Refuse StepKind = "refuse"
)

// Step is one place in a pipeline at which something happens.
type Step struct {
	At   Pos
	Kind StepKind
	// Kernel names the one that a Dispatch runs.
	Kernel string
	// Buffers names buffers and temporaries of the pipeline: the one to declare or clear, or one for each
	// host buffer of the kernel.
	Buffers []string
	// Message is that of a Refuse.
	Message string
}
