package main

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/examples"
)

func newExamplesCommand() *cobra.Command {
	var folder string
	command := &cobra.Command{
		Use:     "examples",
		Short:   "List the example kernels, or save them in a folder",
		Long:    "List the example kernels, or save them in a folder. Each starts with the command that runs it.",
		Example: "  isobyte examples\n  isobyte examples --save examples",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			names, err := fs.Glob(examples.Files, "*")
			if err != nil {
				return err
			}
			var listing strings.Builder
			contents := map[string][]byte{}
			for _, name := range names {
				data, err := examples.Files.ReadFile(name)
				if err != nil {
					return err
				}
				contents[filepath.Join(folder, name)] = data
				fmt.Fprintf(&listing, "%-16s %s\n", name, firstSentence(string(data)))
			}
			if folder == "" {
				return printText(command, listing.String())
			}
			return createFiles(command, contents)
		},
	}
	command.Flags().StringVar(&folder, "save", "", "write the examples to this `folder`")
	return command
}

func firstSentence(comment string) string {
	paragraph, _, _ := strings.Cut(comment, "\n//\n")
	sentence, _, _ := strings.Cut(strings.Join(strings.Fields(strings.ReplaceAll(paragraph, "//", "")), " "), ". ")
	return strings.TrimRight(sentence, ".:")
}
