package main

import (
	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/cmd/isobyte/internal/lsp"
)

func newLSPCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor: errors as you type, formatting, hover, definitions and completion",
		Long: `Speak the Language Server Protocol on standard input and output. An editor starts this command;
docs/editors.md says how to set one up. The exit status is 0 if the editor asked for a shutdown.`,
		Example: "  isobyte lsp",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return lsp.Serve(command.Context(), command.InOrStdin(), command.OutOrStdout(), version())
		},
	}
	command.Flags().Bool("stdio", false, "accepted since editors pass it; there is no other transport")
	return command
}
