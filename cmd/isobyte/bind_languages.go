package main

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/cmd/isobyte/internal/bindings"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/host/files"
)

const goLanguage = "go"

func languageNames() []string {
	names := []string{goLanguage}
	for _, language := range bindings.Languages {
		names = append(names, language.Name)
	}
	return names
}

// bindOther writes the files of a language other than Go, all or none.
func (f *bindFlags) bindOther(command *cobra.Command, program string) error {
	at := slices.IndexFunc(bindings.Languages, func(l bindings.Language) bool { return l.Name == f.language })
	if at < 0 {
		return usagef("%s is no language of bind. Fix: use one of %s.", source.Quote(f.language), strings.Join(languageNames(), ", "))
	}
	language := bindings.Languages[at]
	for _, flag := range []string{"target", "package", "no-code", "no-types"} {
		if command.Flags().Changed(flag) {
			return usagef("--%s is only for Go. Fix: leave it out.", flag)
		}
	}
	usual := bindings.FileStem(f.stem(program)) + language.Suffixes[0][0]
	paths := language.Paths(cmp.Or(f.output, usual))
	if paths == nil {
		return usagef("%s is no name for a file of %s. Fix: use one such as -o %s.", source.Quote(f.output), language.Name, usual)
	}
	job, err := f.loadFor(command.Context(), program, isobyte.Reference)
	if err != nil {
		return err
	}
	stem := cmp.Or(f.kernel, strings.TrimSuffix(filepath.Base(program), filepath.Ext(program)))
	contents, err := language.Write(job, bindings.Options{File: program, Stem: stem, Function: f.options.Function})
	if err != nil {
		return err
	}
	var outputs []files.Output
	for i, path := range paths {
		outputs = append(outputs, files.Bytes(path, contents[i]))
	}
	return files.Write(command.Context(), outputs...)
}
