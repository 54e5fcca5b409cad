package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/cmd/isobyte/internal/diagnose"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/programfile"
	"github.com/isobyte/isobyte/ir"
)

// checked is the JSON form of one file's outcome.
type checked struct {
	File     string       `json:"file"`
	Valid    bool         `json:"valid"`
	Errors   ir.ErrorList `json:"errors"`
	Warnings ir.ErrorList `json:"warnings"`
}

type checkFlags struct {
	programFlags
	target         string
	strict, asJSON bool
}

func newCheckCommand() *cobra.Command {
	var f checkFlags
	command := &cobra.Command{
		Use:   "check PROG...",
		Short: "Validate programs, and warn of likely mistakes",
		Long: `Report every fault of each program with its place and a fix. For a valid program, warn of an
unused variable or buffer, of a return that makes some invocations skip shared work, and of text
that may not mean what it seems to. A .iso file that is only meant to be imported is checked too.`,
		Example: "  isobyte check examples/sha256.iso\n  isobyte check --strict --json examples/*.iso",
		Args:    somePrograms,
		RunE:    f.run,
	}
	f.add(command)
	command.Flags().StringVarP(&f.target, "target", "t", isobyte.Reference, "check against the claim of this `target`")
	command.Flags().BoolVar(&f.strict, "strict", false, "fail on a warning too")
	command.Flags().BoolVar(&f.asJSON, "json", false, "print JSON")
	completeFlag(command, "target", isobyte.Targets()...)
	return command
}

func (f *checkFlags) run(command *cobra.Command, paths []string) error {
	if err := checkTargetName(f.target, isobyte.Targets()); err != nil {
		return err
	}
	var results []checked
	var outcome error
	for _, path := range paths {
		warnings, err := f.check(command.Context(), path)
		if is[usageError](err) || command.Context().Err() != nil {
			return err
		}
		if err != nil || f.strict && len(warnings) > 0 {
			outcome = errReported
		}
		results = append(results, checked{path, err == nil, diagnose.List(err), append(ir.ErrorList{}, warnings...)})
		if f.asJSON {
			continue
		}
		command.PrintErr(diagnose.Text(errors.Join(err, diagnose.AsWarnings(warnings)), readSource))
		if err == nil {
			if err := printText(command, source.Printable(path)+": ok\n"); err != nil {
				return err
			}
		}
	}
	if f.asJSON {
		if err := printJSON(command, results); err != nil {
			return err
		}
	}
	return outcome
}

func (f *checkFlags) check(ctx context.Context, path string) (warnings ir.ErrorList, err error) {
	data, options, err := f.read(ctx, path)
	if err != nil {
		return nil, err
	}
	found, err := programfile.Check(path, data, options)
	if err == nil && found.Job() != nil {
		err = accept(found.Job(), f.target)
	}
	if err != nil {
		return nil, err
	}
	return found.Warnings, nil
}
