package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

type lowerFlags struct {
	programFlags
	target, output, manifest string
	features                 []string
	options                  lower.Options
}

func newLowerCommand() *cobra.Command {
	var f lowerFlags
	command := &cobra.Command{
		Use:   "lower PROG --target T",
		Short: "Write a program's code for a target",
		Long: `Write a program's code for a target, and on request the manifest that a host runs it by.
Lowering needs no driver, so every target works on every machine. A pipeline gives one JSON file
with the code and the manifest of each kernel; --listing shows that code as plain text.`,
		Example: "  isobyte lower examples/reduce.iso --target wgsl\n  isobyte lower examples/reduce.iso --target ptx -o reduce.ptx --manifest reduce.manifest.json",
		Args:    oneProgram,
		RunE:    f.run,
	}
	f.add(command)
	f.addKernel(command)
	command.Flags().StringVarP(&f.target, "target", "t", "", "the `target` to lower to")
	command.Flags().StringVarP(&f.output, "output", "o", files.Standard, "write the code to this `file`")
	command.Flags().StringVar(&f.manifest, "manifest", "", "write the manifest to this `file`, as JSON")
	command.Flags().BoolVar(&f.options.NoOptimize, "no-optimize", false, noOptimizeHelp)
	command.Flags().BoolVar(&f.options.Listing, "listing", false, "write a readable listing in place of binary code")
	command.Flags().StringVar(&f.options.DumpAfter, "dump-after", "", "print the lowered form after this `pass`, or after all; the code then needs -o")
	command.Flags().BoolVar(&f.options.Explain, "explain", false, "say which loops run on vectors, and why the others stay scalar; the code then needs -o")
	command.Flags().StringArrayVar(&f.features, "feature", nil, "let the code rest on the device feature with this `name` (repeatable)")
	command.Flags().IntVar((*int)(&f.options.ABI), "abi", int(lower.ABI1), "the `version` of the bindings and the manifest: 2 packs params and byte lengths into the parameter block")
	command.Flags().StringVar(&f.options.Entry, "entry", "", "the entry point's `name` (default: the target's own)")
	completeFlag(command, "abi", "1", "2")
	completeFlag(command, "feature", (^feature.Set(0)).Names()...)
	cobra.CheckErr(command.MarkFlagRequired("target"))
	completeFlag(command, "target", targetNames()...)
	return command
}

func (f *lowerFlags) run(command *cobra.Command, args []string) error {
	target, err := findTarget(f.target)
	if err != nil {
		return err
	}
	if f.options.Features, err = feature.Parse(f.features...); err != nil {
		return usagef("%v", err)
	}
	if f.options.ABI == 0 {
		return usagef("there is no ABI 0. Fix: ask for 1 or 2.")
	}
	if f.options.Entry == "" && command.Flags().Changed("entry") {
		return usagef("--entry is empty. Fix: give a name, or leave the flag out.")
	}
	if err := lower.CheckOptions(target.Table(), f.options); err != nil {
		return usagef("%v.", err)
	}
	if err := f.checkExplain(target.Table()); err != nil {
		return err
	}
	job, err := f.loadFor(command.Context(), args[0], target.Table().Name)
	if err != nil {
		return err
	}
	if pipeline, isPipeline := job.(*ir.Pipeline); isPipeline {
		return f.lowerPipeline(command, pipeline, target)
	}
	return f.lowerKernel(command, job.(*ir.Program), target)
}

func (f *lowerFlags) lowerKernel(command *cobra.Command, p *ir.Program, target lower.Target) error {
	result, err := lower.Lower(p, target, f.options)
	if err != nil {
		return err
	}
	f.warnOfLimits(command, p, target.Table(), result.Manifest)
	var outputs []files.Output
	if f.reports() {
		outputs = append(outputs, files.Bytes(files.Standard, report(result)))
	}
	switch {
	case f.reports() && f.output == files.Standard:
	case f.options.Listing:
		outputs = append(outputs, files.Bytes(f.output, result.Listing))
	case target.Table().Binary && f.output == files.Standard && term.IsTerminal(int(os.Stdout.Fd())):
		return usagef("%s code is no text. Fix: add -o FILE, or --listing.", f.target)
	default:
		outputs = append(outputs, files.Bytes(f.output, result.Code))
	}
	if f.manifest != "" {
		outputs = append(outputs, jsonFile(f.manifest, result.Manifest))
	}
	return files.Write(command.Context(), outputs...)
}

// warnOfLimits names each default limit of the target's API that the code passes.
func (f *lowerFlags) warnOfLimits(command *cobra.Command, p *ir.Program, table *lower.Table, manifest *lower.Manifest) {
	for _, excess := range table.Excesses(manifest) {
		fix := "have the host ask its device for that limit"
		if excess.Of == lower.Buffers && f.options.ABI < table.ABI && table.ABI.Packs(p) {
			fix = "add --abi 2, which binds no params, or " + fix
		}
		command.PrintErrf("warning: %s. Fix: %s.\n", excess, fix)
	}
}

// formatDumps heads each dump with its stage, and does not repeat one that changed nothing.
func formatDumps(dumps []lower.Dump) (text []byte) {
	previous := ""
	for _, dump := range dumps {
		if dump.Text == previous {
			text = fmt.Appendf(text, "// after %s: no change\n\n", dump.Stage)
		} else {
			text = fmt.Appendf(text, "// after %s\n%s\n", dump.Stage, dump.Text)
		}
		previous = dump.Text
	}
	return text
}
