package mutation

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/isobyte/isobyte/conformance/internal/families"
	"github.com/isobyte/isobyte/conformance/internal/runner"
	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/lower"
)

// A dispatch takes milliseconds, but some drivers compile during the first one.
const (
	patience       = 10 * time.Second
	costlyPatience = 2 * time.Minute
)

// trial is one kernel on one setup, in a form that can pass between processes.
type trial struct {
	Setup int
	Cases []string
	Mode  lower.Options
}

// trials runs kernels of a subject, as whichever mutant is active.
type trials struct {
	Subject
	// cases are those within the claim, the smallest first.
	cases   []*suite.Case
	byName  map[string]*suite.Case
	packer  suite.Packer
	benches []*runner.Bench
	// modes holds, for each bench, the ways of lowering that its device can run.
	modes [][]lower.Options
}

// newTrials fails when the usual setup cannot run. It leaves out the opinions that cannot.
func newTrials(ctx context.Context, subject Subject) (*trials, error) {
	all, err := families.All()
	if err != nil {
		return nil, err
	}
	t, table := &trials{Subject: subject, byName: map[string]*suite.Case{}}, subject.Target.Table()
	picked, err := regexp.Compile(subject.Cases)
	if err != nil {
		return nil, err
	}
	sizes := map[*suite.Case]int{}
	for _, c := range all {
		if c.Rejected == "" && table.Claims.Includes(c.Program.Spec) && picked.MatchString(c.Name) {
			t.cases, t.byName[c.Name], sizes[c] = append(t.cases, c), c, term.Size(c.Program.Entry)
		}
	}
	slices.SortStableFunc(t.cases, func(a, b *suite.Case) int { return sizes[a] - sizes[b] })
	setups := table.Execution.Setups()
	if subject.Cases != "" {
		setups = setups[:1]
	}
	for i, setup := range setups {
		if setup.Optional {
			continue
		}
		if info, err := device.Probe(ctx, table.Execution, setup); err == nil {
			t.modes = append(t.modes, runner.Modes(table, info.Features, lower.ABI1))
			t.benches = append(t.benches, &runner.Bench{Execution: table.Execution, Setup: setup, Driver: info.Driver, CompileOnly: setup.Runner == lower.NoRunner})
		} else if i == 0 {
			return nil, err
		}
	}
	return t, nil
}

func (t *trials) close() {
	for _, bench := range t.benches {
		bench.Close()
	}
}

// run gives a trial's verdict on the active mutant. Setups that only compile see the code first,
// since a driver may do anything with code that is not valid.
func (t *trials) run(ctx context.Context, tr trial) (message, error) {
	var cases []*suite.Case
	for _, name := range tr.Cases {
		cases = append(cases, t.byName[name])
	}
	kernel := t.packer.Kernel(cases)
	lowered, err := lower.Lower(kernel.Program, t.Target, tr.Mode)
	if err != nil {
		return message{Fate: Refused, Detail: err.Error()}, nil
	}
	checkers := slices.DeleteFunc(slices.Clone(t.benches), func(b *runner.Bench) bool { return !b.CompileOnly || tr.Setup > 0 })
	for _, bench := range append(checkers, t.benches[tr.Setup]) {
		if bench.NoCache, bench.Patience = *t.Active != 0, patience; cases[0].Costly {
			bench.Patience = costlyPatience
		}
		faults, err := bench.Try(ctx, kernel, lowered)
		if err != nil {
			return message{}, err
		}
		for _, fault := range faults {
			if _, limited := errors.AsType[*device.LimitError](fault.Err); !limited {
				return verdict(fault, bench.Setup.Name, cases[0]), nil
			}
		}
	}
	return message{Fate: Survived}, nil
}

func verdict(fault runner.Fault, setup string, first *suite.Case) message {
	if fault.Case != nil {
		first = fault.Case
	}
	m := message{Fate: Killed, Detail: fmt.Sprintf("%s on %s", first.Name, setup), Spent: fault.Err != nil && !fault.Refused}
	if fault.Refused {
		m.Fate = Refused
	}
	if fault.Err != nil {
		text := strings.Join(strings.Fields(fault.Err.Error()), " ")
		m.Detail += ": " + text[:min(len(text), 200)]
	}
	return m
}
