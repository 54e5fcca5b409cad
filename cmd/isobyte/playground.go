package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/cmd/isobyte/internal/playground"
)

func newPlaygroundCommand() *cobra.Command {
	var port uint16
	var folder string
	command := &cobra.Command{
		Use:   "playground",
		Short: "Serve a page on which to edit, lower and run programs",
		Long: `Serve a page on which to edit, lower and run programs, to this machine only, until Ctrl-C.

The compiler runs in the page, as WebAssembly. A release archive has it in its folder "playground".
Any other isobyte builds it from its own source, and needs Go for that.`,
		Example: "  isobyte playground\n  isobyte playground --save site",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if folder != "" {
				return savePlayground(command, folder)
			}
			return servePlayground(command, port)
		},
	}
	command.Flags().Uint16Var(&port, "port", 8150, "listen on this `port`; 0 takes any that is free")
	command.Flags().StringVar(&folder, "save", "", "write the page's files to this `folder`, for any web server, and do not serve them")
	command.MarkFlagsMutuallyExclusive("port", "save")
	return command
}

func savePlayground(command *cobra.Command, folder string) error {
	site, err := playground.Build(command.Context(), command.ErrOrStderr())
	if err != nil {
		return err
	}
	contents := map[string][]byte{}
	for name, data := range site {
		contents[filepath.Join(folder, name)] = data
	}
	return createFiles(command, contents)
}

func servePlayground(command *cobra.Command, port uint16) error {
	ctx := command.Context()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return fmt.Errorf("%w. Fix: choose another with --port, or any free one with --port 0", err)
	}
	defer func() { _ = listener.Close() }()
	site, err := playground.Build(ctx, command.ErrOrStderr())
	if err != nil {
		return err
	}
	if err := printText(command, fmt.Sprintf("The playground is at http://%s/ until you press Ctrl-C.\n", listener.Addr())); err != nil {
		return err
	}
	server := &http.Server{Handler: site, ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
