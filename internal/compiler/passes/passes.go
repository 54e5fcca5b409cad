// Package passes rewrites the lowered form until a table of rows can spell it.
//
// Each hard thing is solved here once, for every target. A pass reads what it needs to know of
// the target from its rows and options, never from its name.
package passes

import (
	"slices"

	"github.com/isobyte/isobyte/internal/generated/request"
	"github.com/isobyte/isobyte/internal/lir"
)

// Options is what a target and a caller ask of the passes.
type Options struct {
	// Requested holds the target's passes and options.
	Requested []request.Name
	Nesting   int
	Reserved  []string
	Optimize  bool
	// Numbered says that the code refers to results by number, so temporaries need no names.
	Numbered bool
}

func (o *Options) requests(name request.Name) bool { return slices.Contains(o.Requested, name) }

// Pass is one step of the pipeline.
type Pass struct {
	Name request.Name
	// OnRequest passes run only for a target that asks for them.
	OnRequest bool
	// SpeedOnly passes are skipped when not optimizing.
	SpeedOnly bool
	// unless, when set, names a requested pass that does this one's work itself.
	unless  request.Name
	promise *promise
	Run     func(*lir.Kernel, *Options)
}

// Pipeline holds the passes in order. order_test.go gives the reasons for that order.
var Pipeline = []Pass{
	{Name: "simplify", Run: simplify},
	{Name: request.UnrollForRegisters, OnRequest: true, SpeedOnly: true, Run: unrollForRegisters},
	{Name: request.UnwrapWhiles, OnRequest: true, SpeedOnly: true, Run: unwrapWhiles},
	{Name: request.UnrollLoops, OnRequest: true, SpeedOnly: true, Run: unrollLoops},
	{Name: "promote", SpeedOnly: true, Run: promotePrivate},
	{Name: "prune", Run: prune},
	{Name: "emulate-teams", Run: emulateTeams},
	{Name: "version-floats", Run: versionFloats},
	{Name: "merge-returns", Run: mergeReturns},
	{Name: request.JoinWorkgroups, OnRequest: true, SpeedOnly: true, Run: joinWorkgroups},
	{Name: request.VersionWorkgroups, OnRequest: true, SpeedOnly: true, Run: versionWorkgroups},
	{Name: request.ReturnFlag, OnRequest: true, Run: flagReturns, promise: allArrive},
	{Name: request.RelayAtomics, OnRequest: true, Run: relayAtomics},
	{Name: request.ZeroWorkgroup, OnRequest: true, unless: request.InvocationLoops, Run: zeroWorkgroup},
	{Name: request.ZeroPrivate, OnRequest: true, unless: request.InvocationLoops, Run: zeroPrivate},
	{Name: "ranges", SpeedOnly: true, Run: dropIdleGuards},
	{Name: request.HideNegations, OnRequest: true, Run: hideNegations},
	{Name: request.SteadyBarriers, OnRequest: true, Run: steadyBarriers},
	{Name: request.InvocationLoops, OnRequest: true, Run: loopOverInvocations, promise: noBarriers},
	{Name: request.Gangs, OnRequest: true, SpeedOnly: true, Run: formGangs},
	{Name: request.VersionLoops, OnRequest: true, SpeedOnly: true, Run: versionLoops},
	{Name: request.HoistInvariants, OnRequest: true, SpeedOnly: true, Run: hoistInvariants},
	{Name: request.RepeatBodies, OnRequest: true, SpeedOnly: true, Run: repeatBodies},
	{Name: request.PinLoads, OnRequest: true, Run: pinLoads},
	{Name: request.PollStop, OnRequest: true, Run: pollStop},
	{Name: request.FitTables, OnRequest: true, Run: fitTables},
	{Name: request.SteadyTables, OnRequest: true, Run: markSteadyTables},
	{Name: request.CoherentStores, OnRequest: true, Run: exchangeByAtomics},
	{Name: request.OutlineLoads, OnRequest: true, Run: outlineLoads},
	{Name: request.ExposeVariables, OnRequest: true, Run: exposeVariables},
	{Name: "seat-teams", Run: seatTeams},
	{Name: "light-barriers", SpeedOnly: true, Run: lightenBarriers},
	{Name: "guards", Run: expandGuards, promise: guardsHaveText},
	{Name: "nesting", Run: limitNesting, promise: nestsFit},
	{Name: request.Shortcuts, OnRequest: true, Run: addShortcuts},
	{Name: request.ShareAddresses, OnRequest: true, SpeedOnly: true, Run: shareAddresses},
	{Name: request.ReduceStrength, OnRequest: true, SpeedOnly: true, Run: reduceStrength},
	{Name: "late-prune", Run: prune},
	{Name: request.ShareVariables, OnRequest: true, Run: shareVariables},
	{Name: "narrow-accesses", Run: convertNarrowAccesses},
	{Name: "float-registers", Run: holdFloats},
	{Name: "forms", Run: selectForms, promise: formsAreNative},
	{Name: "names", Run: spellNames, promise: namesDiffer},
}

// Plan gives the passes that run under some options.
func Plan(options *Options) []Pass {
	return slices.DeleteFunc(slices.Clone(Pipeline), func(p Pass) bool { return !p.applies(options) })
}

func (p *Pass) applies(options *Options) bool {
	switch {
	case p.OnRequest && !options.requests(p.Name):
		return false
	case p.SpeedOnly && !options.Optimize:
		return false
	}
	return !options.requests(p.unless)
}
