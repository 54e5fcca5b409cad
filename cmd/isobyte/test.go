package main

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/cmd/isobyte/internal/diagnose"
	"github.com/isobyte/isobyte/cmd/isobyte/internal/testrun"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/programfile"
	"github.com/isobyte/isobyte/ir/text"
)

type testFlags struct {
	programFlags
	runner  testrun.Runner
	pattern string
}

func newTestCommand() *cobra.Command {
	var f testFlags
	command := &cobra.Command{
		Use:   "test PROG...",
		Short: "Run the test blocks of programs on the reference",
		Long: `Run the test blocks of .iso files and of the files that they import, each once, and report as go test
does. A test fails at a failed assert or a data race. A folder stands for its .iso files, and
FOLDER/... for those of the folders in it too.`,
		Example: "  isobyte test examples\n  isobyte test -v -run length examples/bounce.iso",
		Args:    somePrograms,
		RunE:    f.run,
	}
	f.add(command)
	command.Flags().StringVar(&f.pattern, "run", "", "run only the tests whose names match this `regexp`; also -run")
	command.Flags().BoolVarP(&f.runner.Verbose, "verbose", "v", false, "list each test, and show the prints of those that pass too")
	command.Flags().BoolVar(&f.runner.CheckBounds, "check-bounds", false, "fail a test at an access out of bounds")
	return command
}

// allowGoTestFlags lets -run and -timeout have the one dash that they have in go test.
func allowGoTestFlags(root *cobra.Command, args []string) []string {
	if command, _, err := root.Find(args); err != nil || command.Name() != "test" {
		return args
	}
	args = slices.Clone(args)
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		if flag, _, _ := strings.Cut(args[i], "="); flag == "-run" || flag == "-timeout" {
			args[i] = "-" + args[i]
		}
	}
	return args
}

func (f *testFlags) run(command *cobra.Command, args []string) (err error) {
	ctx, runner := command.Context(), &f.runner
	if runner.Match, err = regexp.Compile(f.pattern); err != nil {
		return usagef("--run cannot take %s: %v. Fix: write a Go regular expression, with a backslash before each plain ( or [.", source.Quote(f.pattern), err)
	}
	paths, err := testrun.Files(args)
	if err != nil {
		return err
	}
	runner.Out, runner.Explain = command.OutOrStdout(), func(err error) string { return diagnose.Text(err, readSource) }
	runner.Start(paths)
	for _, path := range paths {
		tests, err := f.tests(ctx, path)
		switch {
		case is[usageError](err):
			return err
		case err != nil && ctx.Err() == nil:
			command.PrintErr(runner.Explain(err))
			runner.Broken(path)
		case err == nil:
			runner.File(ctx, path, tests)
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	passed, err := runner.Finish()
	if err == nil && !passed {
		return errReported
	}
	return err
}

func (f *testFlags) tests(ctx context.Context, path string) ([]text.Test, error) {
	data, options, err := f.read(ctx, path)
	if err != nil {
		return nil, err
	}
	if programfile.FormOf(path, data) == programfile.Text {
		return options.Tests(path, data)
	}
	_, err = programfile.Parse(path, data, options) // JSON has no tests, but may have faults.
	return nil, err
}
