package main

import (
	"cmp"
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/launch/programfile"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
)

// programFlags is for every command that takes a PROG.
type programFlags struct {
	defines []string
	kernel  string
}

func (f *programFlags) add(command *cobra.Command) {
	command.Flags().StringArrayVarP(&f.defines, "define", "D", nil, "set a define constant of a .iso program, as `NAME=VALUE`")
	command.ValidArgsFunction = completePrograms
}

// addKernel is for the commands that take either a file's pipeline or one kernel.
func (f *programFlags) addKernel(command *cobra.Command) {
	command.Flags().StringVar(&f.kernel, "kernel", "", "take the kernel with this `name`, and not what the file runs by itself")
}

var completePrograms = cobra.FixedCompletions([]string{"iso", "json", "ISO", "JSON"}, cobra.ShellCompDirectiveFilterFileExt)

// read gives a program's file, and the options with which to parse it.
func (f *programFlags) read(ctx context.Context, path string) ([]byte, text.Options, error) {
	options := text.Options{Defines: map[string]string{}, Kernel: f.kernel}
	for _, define := range f.defines {
		name, value, found := strings.Cut(define, "=")
		if _, seen := options.Defines[name]; !found || seen {
			return nil, options, usagef("--define cannot take %s. Fix: write --define NAME=VALUE, once for each name.", source.Quote(define))
		}
		options.Defines[name] = value
	}
	data, err := programfile.Read(ctx, path)
	return data, options, err
}

// load reads a program without validating it.
func (f *programFlags) load(ctx context.Context, path string) (ir.Job, error) {
	data, options, err := f.read(ctx, path)
	if err != nil {
		return nil, err
	}
	return programfile.Parse(path, data, options)
}

// loadFor also refuses a program that is invalid or past a target's claim. That needs no driver.
func (f *programFlags) loadFor(ctx context.Context, path, target string) (ir.Job, error) {
	data, options, err := f.read(ctx, path)
	if err != nil {
		return nil, err
	}
	p, err := programfile.Parse(path, data, options)
	if err != nil {
		return nil, err
	}
	err = accept(p, target)
	if is[ir.ErrorList](err) && programfile.FormOf(path, data) == programfile.Text {
		// The validator knows text by its file's name, which standard input lacks.
		_, reworded := options.Check(path, data)
		err = cmp.Or(reworded, err)
	}
	return p, err
}

func accept(p ir.Job, target string) error {
	claim := ir.Latest
	if found := targets.Find(target); found != nil {
		claim = found.Table().Claims
	}
	return p.Accept(target, claim)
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
