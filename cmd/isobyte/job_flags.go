package main

import (
	"context"
	"io"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/cmd/isobyte/internal/runplan"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/signature"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

const jobHelp = `A kernel needs --groups or --invocations; a pipeline works out its own grids.

Every buffer that the host gives needs one of --in, --set and --zero. Files are raw little-endian
bytes, and "-" is standard input or output. Output files are written all together or not at all.

A count is a number, or the length of a buffer: "data" is its elements, and "data/8" and "data/4KiB"
divide, rounding up. --zero also takes "2/invocation".`

// jobFlags is what run and compare share.
type jobFlags struct {
	programFlags
	request runplan.Request
	options isobyte.Options
	// checks has flags only in run.
	checks reference.Options
	asJSON bool
}

func (f *jobFlags) add(command *cobra.Command) {
	f.programFlags.add(command)
	f.addKernel(command)
	flags, r := command.Flags(), &f.request
	flags.SortFlags = false
	r.AddInputFlags(flags)
	flags.StringArrayVar(&r.Out, "out", nil, "write a buffer to a file, as `BUF=FILE`")
	flags.BoolVar(&r.Trim, "trim", false, "leave the bytes that --pad added out of the files of --out")
	flags.StringArrayVar(&r.Print, "print", nil, "print the elements of `BUF` as numbers")
	flags.StringArrayVar(&r.Hex, "hex", nil, "print the bytes of `BUF` in hex, 32 to a line")
	flags.StringVar(&f.options.Setup, "setup", "", setupHelp)
	flags.BoolVar(&f.options.NoOptimize, "no-optimize", false, noOptimizeHelp)
	flags.BoolVar(&f.options.Portable, "portable", false, "use none of the device's features, only what its API guarantees")
	flags.BoolVar(&f.options.AllowRefused, "allow-refused", false, "run on a driver that failed its qualification")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	for flag, suffix := range map[string]string{"in": "=", "set": "=", "zero": "=", "param": "=", "out": "=", "print": "", "hex": ""} {
		cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, f.completeNames(flag == "param", suffix)))
	}
}

var errGrid = usagef("the size of the dispatch is needed once. Fix: give either --groups X[,Y[,Z]] or --invocations X[,Y[,Z]].")

// plan loads the program for a target, and checks all input.
func (f *jobFlags) plan(ctx context.Context, path, target string) (*runplan.Job, error) {
	if err := f.request.CheckSyntax(); err != nil {
		return nil, err
	}
	hasGroups, hasInvocations := f.request.Groups != "", f.request.Invocations != ""
	if hasGroups && hasInvocations {
		return nil, errGrid
	}
	p, err := f.loadFor(ctx, path, target)
	if err != nil {
		return nil, err
	}
	switch _, isPipeline := p.(*ir.Pipeline); {
	case isPipeline && (hasGroups || hasInvocations):
		return nil, usagef("a pipeline works out its own grids. Fix: drop --groups and --invocations, or pick one kernel with --kernel NAME.")
	case !isPipeline && !hasGroups && !hasInvocations:
		return nil, errGrid
	}
	f.request.Program = path
	planned, err := runplan.Plan(ctx, p, &f.request)
	if err == nil && planned.WritesStandardOutput() && (f.asJSON || len(f.request.Print)+len(f.request.Hex) > 0) {
		planned.Close()
		return nil, usagef("raw bytes and text would mix on standard output. Fix: write the buffer to a file.")
	}
	return planned, err
}

// checkOptions refuses --setup and --no-optimize where they would do nothing.
func (f *jobFlags) checkOptions(names ...string) error {
	if f.options.Setup != "" && (len(names) != 1 || targets.Find(names[0]) == nil) || f.options.NoOptimize && slices.Contains(names, isobyte.Auto) {
		return usagef("--setup and --no-optimize are for a lowered target. Fix: name one with --target.")
	}
	return nil
}

// opener gives the way to open a target by name. It says on standard error what the user may not expect.
func (f *jobFlags) opener(command *cobra.Command, name string) runplan.Opener {
	return func(prepare func(*isobyte.Device) error) (*isobyte.Device, error) {
		ctx := command.Context()
		d, err := f.open(ctx, name, prepare)
		if err != nil {
			return d, runplan.Opening.Blame(ctx, err)
		}
		for _, reason := range d.PassedOver() {
			command.PrintErrf("passed over %s\n", source.Inert(reason))
		}
		if name == isobyte.Auto && d.Target() == isobyte.Reference {
			command.PrintErrln("warning: no compiled target takes this job here, so it runs on the interpreter, which is many times slower")
		}
		if info := d.Info(); info.Verdict == device.Refused {
			command.PrintErrf("warning: %s may give wrong bytes: %s\n", source.Inert(info.Driver), source.Inert(info.Faults))
		}
		return d, nil
	}
}

func (f *jobFlags) open(ctx context.Context, name string, prepare func(*isobyte.Device) error) (d *isobyte.Device, err error) {
	switch name {
	case isobyte.Auto:
		return isobyte.OpenAuto(ctx, f.options, prepare)
	case isobyte.Reference:
		d = isobyte.OpenReference(f.checks)
	default:
		if d, err = isobyte.OpenTarget(ctx, targets.Find(name), f.options); err != nil {
			return nil, err
		}
	}
	return d, prepare(d)
}

// completeNames offers the program's own buffers or parameters.
func (f *jobFlags) completeNames(params bool, suffix string) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
		if len(args) == 0 || readSource(args[0]) == nil {
			return nil, cobra.ShellCompDirectiveDefault
		}
		p, err := f.load(command.Context(), args[0])
		if err != nil {
			return nil, cobra.ShellCompDirectiveDefault
		}
		for _, slot := range signature.Of(p) {
			if slot.Measures < 0 && slot.IsParam() == params && plainWord.MatchString(slot.Label()) {
				names = append(names, slot.Label()+suffix)
			}
		}
		if suffix == "" {
			return names, cobra.ShellCompDirectiveNoFileComp
		}
		return names, cobra.ShellCompDirectiveNoSpace
	}
}

// plainWord matches the names that are safe to hand to a shell's completion.
var plainWord = regexp.MustCompile(`^[\pL\pN_.]+$`)

// textOutput is standard output, unless JSON or a buffer's raw bytes go there.
func (f *jobFlags) textOutput(command *cobra.Command, planned *runplan.Job) io.Writer {
	if f.asJSON || planned.WritesStandardOutput() {
		return command.ErrOrStderr()
	}
	return command.OutOrStdout()
}
