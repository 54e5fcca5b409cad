package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/conformance"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/lower"
)

// conformed is the JSON form of one target on one setup.
type conformed struct {
	Target string `json:"target"`
	Setup  string `json:"setup"`
	Passed bool   `json:"passed"`
	// Skipped says why there is no report.
	Skipped string              `json:"skipped,omitempty"`
	Report  *conformance.Report `json:"report,omitempty"`

	// missing is why nothing was run, if so.
	missing *device.UnavailableError
}

type conformFlags struct {
	only                 targetsFlag
	options              conformance.Options
	all, asJSON          bool
	export, certificates string
}

func newConformCommand() *cobra.Command {
	var f conformFlags
	command := &cobra.Command{
		Use:   "conform",
		Short: "Run the conformance suite",
		Long: `Run the conformance suite on each target. A failure shows the smallest program, the first wrong
element and the table row to look at.

A target that cannot run here is compiled where a tool allows it, and otherwise skipped. When
--target named it, the exit status is then 3.`,
		Example: "  isobyte conform\n  isobyte conform --target wgsl --match Popcount\n  isobyte conform --target c --all --certificate certificates\n  isobyte conform --export cases",
		Args:    cobra.NoArgs,
		RunE:    f.run,
	}
	f.only.add(command)
	flags := command.Flags()
	flags.StringVar(&f.options.Setup, "setup", "", setupHelp)
	flags.BoolVar(&f.all, "all", false, "use every setup: the usual one and each second opinion")
	flags.StringVar(&f.options.Match, "match", "", "run only the cases whose name matches this `regexp`")
	flags.BoolVar(&f.options.Brief, "brief", false, "run a case unoptimized, or with fewer features, only where that reaches a further text")
	flags.BoolVar(&f.options.Exhaustive, "exhaustive", false, "also run each unary 32-bit operator over all of its inputs")
	flags.StringVar(&f.certificates, "certificate", "", "save a certificate for each pass in this `folder`")
	flags.StringVar(&f.export, "export", "", "run nothing, and write the cases with their expected bytes to this `folder`")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	command.MarkFlagsMutuallyExclusive("setup", "all")
	command.MarkFlagsMutuallyExclusive("match", "certificate", "export")
	command.MarkFlagsMutuallyExclusive("brief", "certificate", "export")
	return command
}

func (f *conformFlags) run(command *cobra.Command, _ []string) error {
	chosen, err := f.only.chosen()
	if err != nil {
		return err
	}
	if f.export != "" {
		return conformance.Export(command.Context(), f.export)
	}
	var results []conformed
	for _, target := range chosen {
		for i, setup := range target.Table().Execution.Setups() {
			// With no GPU, a second opinion may still compile every case.
			standIn := i > 0 && setup.Runner == lower.NoRunner && f.options.Setup == "" && results[len(results)-1].Report == nil
			if !f.all && !standIn && setup.Name != cmp.Or(f.options.Setup, target.Table().Execution.Run.Name) {
				continue
			}
			result, err := f.conform(command.Context(), target, setup)
			if err == nil {
				err = f.record(command, result)
			}
			if err != nil {
				return err
			}
			if i > 0 && f.options.Setup == "" {
				result.missing = nil
			}
			results = append(results, result)
		}
	}
	if len(results) == 0 {
		return usagef("no chosen target has a setup %q. Fix: use one that `isobyte targets --all` lists.", f.options.Setup)
	}
	if f.asJSON {
		if err := printJSON(command, results); err != nil {
			return err
		}
	}
	return f.outcome(results)
}

func (f *conformFlags) conform(ctx context.Context, target lower.Target, setup lower.Setup) (conformed, error) {
	result := conformed{Target: target.Table().Name, Setup: setup.Name}
	update, clear := progress(result.Target + " on " + setup.Name)
	defer clear()
	options := f.options
	options.Setup, options.Progress = setup.Name, update
	report, err := conformance.Run(ctx, target, options)
	if missing, ok := errors.AsType[*device.UnavailableError](err); ok {
		result.Skipped, result.missing = missing.Error(), missing
		return result, nil
	} else if err != nil {
		return result, err
	}
	result.Report, result.Passed, result.missing = report, report.Passed(), report.Missing
	return result, nil
}

// record prints a result as soon as it is known, and saves its certificate.
func (f *conformFlags) record(command *cobra.Command, result conformed) error {
	var text strings.Builder
	if result.Report == nil {
		fmt.Fprintf(&text, "%s (%s): SKIPPED: %s\n", result.Target, result.Setup, result.Skipped)
	} else if err := result.Report.WriteText(&text); err != nil {
		return err
	}
	if !f.asJSON {
		if err := printText(command, source.Inert(text.String())); err != nil {
			return err
		}
	}
	if f.certificates == "" || !result.Passed {
		return nil
	}
	certificate, err := result.Report.Certificate(time.Now())
	if err != nil {
		return err
	}
	path, err := certificate.Save(f.certificates)
	if err == nil {
		command.PrintErrln("saved", source.Inert(path))
	}
	return err
}

func (f *conformFlags) outcome(results []conformed) error {
	var missing error
	reports := 0
	for _, result := range results {
		if result.Report != nil && !result.Passed {
			return errReported
		}
		if result.Report != nil {
			reports++
		}
		if result.missing != nil && f.only.named() && missing == nil {
			missing = fmt.Errorf("%s %w", result.Target, result.missing)
		}
	}
	if missing == nil && reports == 0 {
		return &device.UnavailableError{Problem: "every target was skipped", Fix: "see `isobyte targets`"}
	}
	return missing
}
