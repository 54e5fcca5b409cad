package main

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/cmd/isobyte/internal/bind"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/internal/launch/discover"
)

type bindFlags struct {
	programFlags
	only     targetsFlag
	language string
	options  bind.Options
	output   string
	noCode   bool
}

func newBindCommand() *cobra.Command {
	var f bindFlags
	command := &cobra.Command{
		Use:   "bind PROG",
		Short: "Write a program as a typed function of Go, C, Python or JavaScript",
		Long: `Write a kernel or a pipeline as a typed function, with the lowered code embedded.

--lang c writes a source file and its header, python a module over NumPy arrays and arrays on an NVIDIA
GPU, and js an ES module and its types, for WebGPU and WebAssembly. None needs isobyte at run time.

The Go function takes a context, a device and, for a kernel, a grid; then a slice for each buffer and a
value for each parameter. Each struct that a buffer holds becomes a Go type.
The go target's code becomes part of the package, and runs in process with no toolchain.
A target that is not embedded still works: its code is lowered on first use.`,
		Example: "  //go:generate go tool isobyte bind histogram.iso\n  isobyte bind examples/histogram.iso --package kernels --target c,spirv -o histogram.go\n" +
			"  isobyte bind examples/sort.iso --lang python",
		Args: oneProgram,
		RunE: f.run,
	}
	f.add(command)
	f.addKernel(command)
	f.only.add(command)
	flags := command.Flags()
	flags.Lookup("target").Usage = "embed the code of these `targets` (default: those that auto may choose)"
	flags.StringVar(&f.language, "lang", goLanguage, "the `language`: "+strings.Join(languageNames(), ", "))
	completeFlag(command, "lang", languageNames()...)
	flags.StringVarP(&f.output, "output", "o", "", "write to this `file` (default: NAME_iso.go, .c, .py or .mjs in the current folder)")
	flags.StringVar(&f.options.Package, "package", "", "the Go package's `name` (default: $GOPACKAGE, which go generate sets)")
	flags.StringVar(&f.options.Function, "func", "", "the function's `name` (default: that of --kernel or else the file's, in the language's style)")
	flags.BoolVar(&f.noCode, "no-code", false, "embed only the program, which every target then lowers on first use")
	command.MarkFlagsMutuallyExclusive("target", "no-code")
	flags.BoolVar(&f.options.NoTypes, "no-types", false, "leave out the struct types, which the package declares elsewhere")
	return command
}

func (f *bindFlags) run(command *cobra.Command, args []string) error {
	if f.language != goLanguage {
		return f.bindOther(command, args[0])
	}
	code, err := f.goSource(command.Context(), args[0])
	if err != nil {
		return err
	}
	// The suffix keeps a name such as x_test or x_linux from meaning something to the go command.
	return files.Write(command.Context(), files.Bytes(cmp.Or(f.output, f.stem(args[0])+"_iso.go"), code))
}

// stem starts the name of the written file. Each kernel of a program gets its own.
func (f *bindFlags) stem(program string) string {
	stem := strings.TrimSuffix(filepath.Base(program), filepath.Ext(program))
	if f.kernel != "" {
		stem += "_" + f.kernel
	}
	return strings.TrimLeft(stem, "_.")
}

func (f *bindFlags) goSource(ctx context.Context, program string) (code []byte, err error) {
	o := f.options
	o.File, o.Package = program, cmp.Or(o.Package, os.Getenv("GOPACKAGE"))
	if o.Package == "" {
		return nil, usagef("the Go package is unknown. Fix: add --package NAME, or run this from a //go:generate line.")
	}
	o.Function = cmp.Or(o.Function, bind.FunctionName(cmp.Or(f.kernel, program)))
	if o.Targets, err = f.only.chosen(); err != nil {
		return nil, err
	}
	if f.noCode {
		o.Targets = nil
	} else if !f.only.named() {
		o.Targets = discover.Contenders(o.Targets)
	}
	job, err := f.loadFor(ctx, program, isobyte.Reference)
	if err != nil {
		return nil, err
	}
	return bind.Source(job, o)
}
