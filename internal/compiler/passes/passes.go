// Package passes rewrites the lowered form until a table of rows can spell it.
//
// Each hard thing is solved here once, for every target. A pass reads what it needs to know of
// the target from its rows and options, never from its name.
package passes

import (
	"slices"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/lir"
)

// Options is what a target and a caller ask of the passes.
type Options struct {
	// Requested holds names from the `passes` of lowered.yaml.
	Requested []string
	Nesting   int
	Reserved  []string
	Optimize  bool
	// Numbered says that the code refers to results by number, so temporaries need no names.
	Numbered bool
}

func (o *Options) requests(name string) bool { return slices.Contains(o.Requested, name) }

type pass struct {
	// request, when set, is the name by which a target asks for the pass.
	request string
	// unless, when set, names a requested pass that does this one's work itself.
	unless string
	// speedOnly passes are skipped when not optimizing.
	speedOnly bool
	run       func(*lir.Kernel, *Options)
}

// pipeline holds the passes in order. Guards may be proven idle only after return-flag, which
// lets returned invocations run on past the conditions that they returned under.
var pipeline = []pass{
	{run: simplify},
	{speedOnly: true, run: promotePrivate},
	{run: prune},
	{request: "version-workgroups", speedOnly: true, run: versionWorkgroups},
	{request: "return-flag", run: flagReturns},
	{request: "zero-workgroup", unless: "lane-loops", run: zeroWorkgroup},
	{request: "zero-private", unless: "lane-loops", run: zeroPrivate},
	{speedOnly: true, run: dropIdleGuards},
	{request: "steady-barriers", run: steadyBarriers},
	{request: "lane-loops", run: cutIntoLanes},
	{request: "version-loops", speedOnly: true, run: versionLoops},
	{request: "pin-loads", run: pinLoads},
	{request: "poll-stop", run: pollStop},
	{run: expandGuards},
	{run: limitNesting},
	{run: prune},
	{run: selectForms},
	{run: spellNames},
}

// Run prepares a kernel for its target's rows. It stops once the kernel has a Rejected form.
func Run(k *lir.Kernel, options *Options) {
	for _, p := range pipeline {
		if k.Rejected != form.None {
			return
		}
		if (p.request == "" || options.requests(p.request)) && !options.requests(p.unless) && (options.Optimize || !p.speedOnly) {
			p.run(k, options)
		}
	}
}
