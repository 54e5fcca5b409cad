package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/lower"
)

const (
	setupHelp      = `use the target's second opinion with this ` + "`name`" + `, as "isobyte targets --all" lists them`
	noOptimizeHelp = "keep every guard, and skip the passes that only add speed"
)

func targetNames() (names []string) {
	for _, target := range targets.All() {
		names = append(names, target.Table().Name)
	}
	return names
}

// findTarget gives the built-in target with this name, or a usage error.
func findTarget(name string) (lower.Target, error) {
	return targets.Find(name), checkTargetName(name, targetNames())
}

func checkTargetName(name string, choices []string) error {
	if slices.Contains(choices, name) {
		return nil
	}
	fix := "use one of " + strings.Join(choices, ", ")
	if nearest := source.Nearest(name, choices); nearest != "" {
		fix = "write " + source.Quote(nearest) + ", or " + fix
	}
	return usagef("%s is no target of this command. Fix: %s.", source.Quote(name), fix)
}

// targetsFlag is a --target that may be repeated or hold a list.
type targetsFlag struct{ names []string }

func (f *targetsFlag) add(command *cobra.Command) {
	command.Flags().StringSliceVarP(&f.names, "target", "t", nil, "use only these `targets` (default all)")
	completeFlag(command, "target", targetNames()...)
}

// named tells that the user chose the targets. One that cannot run is then an error, not a skip.
func (f *targetsFlag) named() bool { return len(f.names) > 0 }

// chosen gives the named targets once each, or all of them.
func (f *targetsFlag) chosen() ([]lower.Target, error) {
	if !f.named() {
		return targets.All(), nil
	}
	var chosen []lower.Target
	for i, name := range f.names {
		target, err := findTarget(name)
		if err != nil {
			return nil, err
		}
		if slices.Index(f.names, name) == i {
			chosen = append(chosen, target)
		}
	}
	return chosen, nil
}

func completeFlag(command *cobra.Command, flag string, choices ...string) {
	cobra.CheckErr(command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}
