package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/programfile"
	"github.com/isobyte/isobyte/ir"
)

// programFlags is for every command that takes a PROG.
type programFlags struct{ defines []string }

func (f *programFlags) add(command *cobra.Command) {
	command.Flags().StringArrayVarP(&f.defines, "define", "D", nil, "set a define constant of a .iso program, as `NAME=VALUE`")
	command.ValidArgsFunction = completePrograms
}

var completePrograms = cobra.FixedCompletions([]string{"iso", "json", "ISO", "JSON"}, cobra.ShellCompDirectiveFilterFileExt)

// load reads a program without validating it.
func (f *programFlags) load(ctx context.Context, path string) (*ir.Program, error) {
	var defines []isobyte.Define
	seen := map[string]bool{}
	for _, define := range f.defines {
		name, value, found := strings.Cut(define, "=")
		if !found || seen[name] {
			return nil, usagef("--define cannot take %s. Fix: write --define NAME=VALUE, once for each name.", source.Quote(define))
		}
		defines, seen[name] = append(defines, isobyte.Define{Name: name, Value: value}), true
	}
	data, err := programfile.Read(ctx, path)
	if err != nil {
		return nil, err
	}
	return isobyte.Parse(path, data, defines...)
}

// loadFor also refuses a program that is invalid or past a target's claim. That needs no driver.
func (f *programFlags) loadFor(ctx context.Context, path, target string) (*ir.Program, error) {
	p, err := f.load(ctx, path)
	if err != nil {
		return nil, err
	}
	claim := ir.Latest
	if found := targets.Find(target); found != nil {
		claim = found.Table().Claims
	}
	return p, ir.Analyze(p).Accept(p, target, claim)
}

// oneProgram is the Args of a command that takes a PROG.
func oneProgram(command *cobra.Command, args []string) error {
	if len(args) != 1 {
		return usagef("%s takes one program, not %d. Fix: name a .iso or .json file.", command.Name(), len(args))
	}
	return nil
}

func somePrograms(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return usagef("%s needs a program. Fix: name a .iso or .json file.", command.Name())
	}
	return nil
}
