package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// withTimeout runs a command under --timeout, and words a context's end by its cause.
func withTimeout(command *cobra.Command, run func() error) error {
	ctx := command.Context()
	timeout, err := command.Flags().GetDuration("timeout")
	if err != nil || timeout < 0 {
		return usagef("--timeout cannot be negative. Fix: write a time such as 2s.")
	}
	if timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, timeout, fmt.Errorf("timed out after %s. Fix: raise --timeout, or look for a loop that does not end", timeout))
		defer cancel()
		command.SetContext(ctx)
	}
	if err = run(); ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		return context.Cause(ctx)
	}
	return err
}

var errInterrupted = errors.New("interrupted")

// interruptible gives a context that the first Ctrl-C ends. A second one kills the process.
func interruptible() (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	// A closed pipe must be an error, so that temporary files are removed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		select {
		case <-signals:
			cancel(errInterrupted)
		case <-ctx.Done():
		}
		signal.Stop(signals)
	}()
	return ctx, func() { cancel(nil) }
}
