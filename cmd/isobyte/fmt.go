package main

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/internal/launch/programfile"
)

type fmtFlags struct {
	to, output  string
	write, list bool
}

func newFmtCommand() *cobra.Command {
	var f fmtFlags
	command := &cobra.Command{
		Use:   "fmt [PROG...]",
		Short: "Format programs, or convert one between the text and JSON forms",
		Long: `Format programs, keeping the comments and sugar of a .iso file. With --to, or an -o whose extension
names the other form, convert one. With no PROG, read standard input.`,
		Example:           "  isobyte fmt -w examples/*.iso\n  isobyte fmt examples/reduce.iso -o reduce.json\n  isobyte fmt --to iso reduce.json",
		ValidArgsFunction: completePrograms,
		RunE:              f.run,
	}
	command.Flags().StringVar(&f.to, "to", "", "convert to this `form`: iso or json")
	command.Flags().StringVarP(&f.output, "output", "o", files.Standard, "write to this `file`")
	command.Flags().BoolVarP(&f.write, "write", "w", false, "replace each file")
	command.Flags().BoolVarP(&f.list, "check", "l", false, "list the files that would change, and fail if there are any")
	command.MarkFlagsMutuallyExclusive("write", "check", "output")
	command.MarkFlagsMutuallyExclusive("write", "check", "to")
	completeFlag(command, "to", string(programfile.Text), string(programfile.JSON))
	return command
}

func (f *fmtFlags) run(command *cobra.Command, paths []string) error {
	form := programfile.Named("." + f.to)
	switch {
	case f.to != "" && form == "":
		return usagef("--to cannot take %s. Fix: write iso or json.", source.Quote(f.to))
	case len(paths) > 1 && f.output != files.Standard:
		return usagef("-o takes one program. Fix: run fmt once for each, or use -w.")
	case len(paths) == 0 && f.write:
		return usagef("-w needs a file. Fix: name one.")
	case len(paths) == 0:
		paths = []string{files.Standard}
	}
	var outputs []files.Output
	var faults []error
	for _, path := range paths {
		data, err := programfile.Read(command.Context(), path)
		var formatted []byte
		if err == nil {
			formatted, err = programfile.Format(path, data, cmp.Or(form, programfile.Named(f.output)))
		}
		switch {
		case err != nil:
			faults = append(faults, err)
		case !f.write && !f.list:
			outputs = append(outputs, files.Bytes(f.output, formatted))
		case bytes.Equal(data, formatted):
		case f.write:
			outputs = append(outputs, files.Bytes(path, formatted))
		default:
			outputs = append(outputs, files.Bytes(files.Standard, []byte(source.Printable(path)+"\n")))
		}
	}
	if err := errors.Join(faults...); err != nil {
		return err
	}
	if err := files.Write(command.Context(), outputs...); err != nil || !f.list || len(outputs) == 0 {
		return err
	}
	return errReported
}
