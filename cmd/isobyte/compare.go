package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/cmd/isobyte/internal/runplan"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/reference"
)

// compared is the JSON form of a comparison.
type compared struct {
	Agree bool `json:"agree"`
	// Blame is set when the run is outside the promise or fails an assert, and no target was tried.
	Blame   string                     `json:"blame,omitempty"`
	Targets []runplan.Verdict          `json:"targets"`
	Buffers map[string]json.RawMessage `json:"buffers,omitempty"`
}

type compareFlags struct {
	jobFlags
	targets []string
}

func newCompareCommand() *cobra.Command {
	var f compareFlags
	f.options.Guard = true
	command := &cobra.Command{
		Use:   "compare PROG [--groups X[,Y[,Z]]]",
		Short: "Run every available target, and compare its bytes with the reference's",
		Long: `Run every available target, and compare its bytes with the reference's. A run with a data race or
a failed assert, or whose output depends on the order of atomics, is reported as the program's fault.
Outputs are written only when all agree.

` + jobHelp,
		Example: "  isobyte compare examples/histogram.iso --groups 4 --in data=FILE --zero counts=256 -t c,wgsl",
		Args:    oneProgram,
		RunE:    f.run,
	}
	command.Flags().StringSliceVarP(&f.targets, "target", "t", nil, "compare only these `targets`, and skip none of them")
	f.add(command)
	completeFlag(command, "target", runnableNames()...)
	return command
}

func (f *compareFlags) run(command *cobra.Command, args []string) error {
	ctx := command.Context()
	for _, name := range f.targets {
		if err := checkTargetName(name, runnableNames()); err != nil {
			return err
		}
	}
	if err := f.checkOptions(f.targets...); err != nil {
		return err
	}
	planned, err := f.plan(ctx, args[0], isobyte.Reference)
	if err != nil {
		return err
	}
	defer planned.Close()
	expected, err := planned.Examine(ctx, command.ErrOrStderr())
	if f.asJSON && (is[*reference.RaceError](err) || is[*reference.OrderError](err) || is[*reference.AssertError](err)) {
		return cmp.Or(printJSON(command, compared{Blame: err.Error(), Targets: []runplan.Verdict{}}), err)
	} else if err != nil {
		return err
	}
	verdicts, err := f.compareAll(command, expected, f.textOutput(command, planned))
	if err != nil {
		return err
	}
	outcome := f.outcome(verdicts)
	report := compared{Agree: outcome == nil, Targets: verdicts}
	if outcome != nil && f.asJSON {
		return cmp.Or(printJSON(command, report), outcome)
	} else if outcome != nil {
		return outcome
	}
	return expected.Save(ctx, func(to io.Writer) (err error) {
		if !f.asJSON {
			return expected.Show(ctx, to)
		}
		if report.Buffers, err = expected.Shown(ctx); err != nil {
			return err
		}
		return writeJSON(to, report)
	})
}

func (f *compareFlags) compareAll(command *cobra.Command, expected *runplan.Expected, text io.Writer) (verdicts []runplan.Verdict, err error) {
	names := f.targets
	if len(names) == 0 {
		names = targetNames()
	}
	for _, name := range names {
		verdict, err := expected.Compare(command.Context(), name, f.opener(command, name))
		if err != nil {
			return nil, err
		}
		verdicts = append(verdicts, verdict)
		if !f.asJSON {
			detail := source.Inert(cmp.Or(verdict.Detail, verdict.Driver))
			if _, err := fmt.Fprintf(text, "%-9s %-8s %s\n", verdict.Target, verdict.Status, detail); err != nil {
				return nil, err
			}
		}
	}
	return verdicts, nil
}

// outcome fails a comparison in which a target is wrong, a named one was skipped, or none ran.
func (f *compareFlags) outcome(verdicts []runplan.Verdict) error {
	var wrong []string
	var skip error
	for _, verdict := range verdicts {
		if verdict.Status == runplan.Differs || verdict.Status == runplan.Failed {
			wrong = append(wrong, verdict.Target)
		} else if verdict.Status == runplan.Skipped && len(f.targets) > 0 {
			skip = cmp.Or(skip, verdict.Err)
		}
	}
	switch {
	case len(wrong) > 0:
		return fmt.Errorf("mismatch: %s did not give the reference's bytes", strings.Join(wrong, ", "))
	case skip == nil && !slices.ContainsFunc(verdicts, func(v runplan.Verdict) bool { return v.Status == runplan.Same }):
		return &device.UnavailableError{Problem: "every target was skipped, so nothing was compared", Fix: "see `isobyte targets`"}
	}
	return skip
}
