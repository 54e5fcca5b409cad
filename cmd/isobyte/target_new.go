package main

import (
	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/cmd/isobyte/internal/scaffold"
)

func newTargetCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "target",
		Short:   "Start a target of your own",
		Example: "  isobyte target new acme --like wgsl",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return usagef("target needs a subcommand. Fix: write `isobyte target new NAME --like T`, or `isobyte targets` to list them.")
		},
	}
	command.AddCommand(newTargetNewCommand())
	return command
}

func newTargetNewCommand() *cobra.Command {
	var like string
	var extend bool
	command := &cobra.Command{
		Use:   "new NAME --like T",
		Short: "Write the starting files of a target",
		Long: `Write a copy of a built-in target under a new name, which passes the suite as it is.

In a checkout of isobyte, the files go to spec/targets and templates. In any other Go module
they go to a new package NAME, with its go:generate line and a test that runs the suite.`,
		Example:           "  isobyte target new acme --like wgsl\n  isobyte target new acme --like opencl --extend",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			model, err := findTarget(like)
			if err != nil {
				return err
			}
			plan, err := scaffold.New(args[0], model.Table(), extend)
			if err != nil {
				return err
			}
			if err := createFiles(command, plan.Files); err != nil {
				return err
			}
			return printText(command, "\nNext:\n"+plan.Next)
		},
	}
	command.Flags().StringVar(&like, "like", "", "the built-in `target` to start from")
	command.Flags().BoolVar(&extend, "extend", false, "write a short file that extends that target, in place of a copy")
	cobra.CheckErr(command.MarkFlagRequired("like"))
	completeFlag(command, "like", targetNames()...)
	return command
}
