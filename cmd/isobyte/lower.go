package main

import (
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/lower"
)

type lowerFlags struct {
	programFlags
	target, output, manifest string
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
	cobra.CheckErr(command.MarkFlagRequired("target"))
	completeFlag(command, "target", targetNames()...)
	return command
}

func (f *lowerFlags) run(command *cobra.Command, args []string) error {
	target, err := findTarget(f.target)
	if err != nil {
		return err
	}
	p, err := f.load(command.Context(), args[0])
	if err != nil {
		return err
	}
	result, err := lower.Lower(p, target, f.options)
	if err != nil {
		return err
	}
	if f.options.Listing {
		result.Code = result.Listing
	} else if target.Table().Binary && f.output == files.Standard && term.IsTerminal(int(os.Stdout.Fd())) {
		return usagef("%s code is no text. Fix: add -o FILE, or --listing.", f.target)
	}
	outputs := []files.Output{files.Bytes(f.output, result.Code)}
	if f.manifest != "" {
		outputs = append(outputs, jsonFile(f.manifest, result.Manifest))
	}
	return files.Write(command.Context(), outputs...)
}
