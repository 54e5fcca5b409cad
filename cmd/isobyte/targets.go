package main

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/internal/launch/discover"
)

func newTargetsCommand() *cobra.Command {
	var only targetsFlag
	var asJSON bool
	var options discover.Options
	command := &cobra.Command{
		Use:   "targets",
		Short: "Say what this machine can do with each target",
		Long: `Say what this machine can do with each target, on which driver, and how to get what is missing.

  executed       runs on a real driver or compiler for that target
  emulated       runs on a stand-in for the target's platform
  compiled only  is built by the target's own tools, and cannot run here
  not run        can only be lowered

A driver that is new to this machine first takes its qualification, which lasts a few seconds. The
verdict is "qualified" or "refused", and the features are those that passed their probes.`,
		Example: "  isobyte targets\n  isobyte targets --all --json",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			chosen, err := only.chosen()
			if err != nil {
				return err
			}
			found, err := discover.Targets(command.Context(), chosen, options)
			if err != nil {
				return err
			}
			if !only.named() {
				found = append([]discover.Target{discover.Reference()}, found...)
			}
			if asJSON {
				return printJSON(command, found)
			}
			return printText(command, targetsText(found))
		},
	}
	only.add(command)
	command.Flags().BoolVar(&options.Opinions, "all", false, "also try each target's second opinions")
	command.Flags().BoolVar(&options.Requalify, "requalify", false, "qualify each driver again, whatever is remembered")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

func targetsText(found []discover.Target) string {
	var text, notes strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(name, claim, fullName string, setup discover.Setup) {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n", name, claim, setup.Level,
			cmp.Or(setup.Verdict, "-"), cmp.Or(setup.Features.String(), "-"), cmp.Or(setup.Driver, "-"))
		if setup.PassedOver != "" {
			fmt.Fprintf(&notes, "\n%s passed over: %s.", fullName, setup.PassedOver)
		}
		if setup.Faults != "" && setup.Problem == "" {
			fmt.Fprintf(&notes, "\n%s: %s.", fullName, setup.Faults)
		}
		if setup.Emulated != "" {
			fmt.Fprintf(&notes, "\n%s is emulated: %s", fullName, setup.Emulated)
		}
		if setup.Problem != "" {
			fmt.Fprintf(&notes, "\n%s: %s. Fix: %s.", fullName, setup.Problem, setup.Fix)
		}
	}
	_, _ = fmt.Fprintln(table, "TARGET\tCLAIMS\tHERE\tVERDICT\tFEATURES\tDRIVER")
	for _, target := range found {
		claim := string(target.Claims)
		if target.Partial {
			claim += " (partial)"
		}
		row(target.Name, claim, target.Name, target.Setup)
		for _, opinion := range target.Opinions {
			row("  "+opinion.Setup, "", target.Name+" with "+opinion.Setup, opinion)
		}
	}
	_ = table.Flush()
	if notes.Len() > 0 {
		notes.WriteByte('\n')
	}
	return text.String() + notes.String()
}
