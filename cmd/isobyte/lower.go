package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/internal/host/files"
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
Lowering needs no driver, so every target works on every machine.`,
		Example: "  isobyte lower examples/reduce.iso --target wgsl\n  isobyte lower examples/reduce.iso --target ptx -o reduce.ptx --manifest reduce.manifest.json",
		Args:    oneProgram,
		RunE:    f.run,
	}
	f.add(command)
	command.Flags().StringVarP(&f.target, "target", "t", "", "the `target` to lower to")
	command.Flags().StringVarP(&f.output, "output", "o", files.Standard, "write the code to this `file`")
	command.Flags().StringVar(&f.manifest, "manifest", "", "write the manifest to this `file`, as JSON")
	command.Flags().BoolVar(&f.options.NoOptimize, "no-optimize", false, noOptimizeHelp)
	command.Flags().BoolVar(&f.options.Listing, "listing", false, "write a readable listing in place of binary code")
	command.Flags().StringVar(&f.options.DumpAfter, "dump-after", "", "print the lowered form after this `pass`, or after all; the code then needs -o")
	command.Flags().StringArrayVar(&f.features, "feature", nil, "let the code rest on the device feature with this `name` (repeatable)")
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
	if err := lower.CheckStage(target.Table(), f.options); err != nil {
		return usagef("%v.", err)
	}
	p, err := f.loadFor(command.Context(), args[0], target.Table().Name)
	if err != nil {
		return err
	}
	result, err := lower.Lower(p, target, f.options)
	if err != nil {
		return err
	}
	var outputs []files.Output
	if f.options.DumpAfter != "" {
		outputs = append(outputs, files.Bytes(files.Standard, formatDumps(result.Dumps)))
	}
	switch {
	case f.options.DumpAfter != "" && f.output == files.Standard:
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
