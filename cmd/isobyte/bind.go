package main

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/cmd/isobyte/internal/bind"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/internal/launch/discover"
	"github.com/isobyte/isobyte/internal/launch/programfile"
)

type bindFlags struct {
	programFlags
	only    targetsFlag
	options bind.Options
	output  string
	noCode  bool
}

func newBindCommand() *cobra.Command {
	var f bindFlags
	command := &cobra.Command{
		Use:   "bind PROG",
		Short: "Write a program as a typed Go function",
		Long: `Write a program as a typed Go function, with the lowered code embedded. The function takes a
context, a device and a grid, then a slice for each buffer and a value for each parameter. Each
struct that a buffer holds becomes a Go type.
A target that is not embedded still works: its code is lowered on first use.`,
		Example: "  //go:generate go tool isobyte bind histogram.iso\n  isobyte bind examples/histogram.iso --package kernels --target c,spirv -o histogram.go",
		Args:    oneProgram,
		RunE:    f.run,
	}
	f.add(command)
	f.only.add(command)
	flags := command.Flags()
	flags.Lookup("target").Usage = "embed the code of these `targets` (default: those that auto may choose)"
	flags.StringVarP(&f.output, "output", "o", "", "write to this `file` (default: NAME_iso.go in the current folder)")
	flags.StringVar(&f.options.Package, "package", "", "the Go package's `name` (default: $GOPACKAGE, which go generate sets)")
	flags.StringVar(&f.options.Function, "func", "", "the function's `name` (default: the file's, in CamelCase)")
	flags.BoolVar(&f.noCode, "no-code", false, "embed only the program, which every target then lowers on first use")
	command.MarkFlagsMutuallyExclusive("target", "no-code")
	flags.BoolVar(&f.options.NoTypes, "no-types", false, "leave out the struct types, which the package declares elsewhere")
	return command
}

func (f *bindFlags) run(command *cobra.Command, args []string) (err error) {
	o := f.options
	o.File, o.Package, o.Function = args[0], cmp.Or(o.Package, os.Getenv("GOPACKAGE")), cmp.Or(o.Function, bind.FunctionName(args[0]))
	if o.Package == "" {
		return usagef("the Go package is unknown. Fix: add --package NAME, or run this from a //go:generate line.")
	}
	if o.Targets, err = f.only.chosen(); err != nil {
		return err
	}
	if f.noCode {
		o.Targets = nil
	} else if !f.only.named() {
		o.Targets = discover.Contenders(o.Targets)
	}
	p, err := programfile.Kernel(f.loadFor(command.Context(), o.File, isobyte.Reference))
	if err != nil {
		return err
	}
	code, err := bind.Source(p, o)
	if err != nil {
		return err
	}
	// The suffix keeps a name such as x_test or x_linux from meaning something to the go command.
	beside := strings.TrimLeft(strings.TrimSuffix(filepath.Base(o.File), filepath.Ext(o.File)), "_.") + "_iso.go"
	return files.Write(command.Context(), files.Bytes(cmp.Or(f.output, beside), code))
}
