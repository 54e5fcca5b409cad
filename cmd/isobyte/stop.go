package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/cmd/isobyte/internal/runplan"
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
		ctx, cancel = context.WithTimeoutCause(ctx, timeout, timeoutError{after: timeout})
		defer cancel()
		command.SetContext(ctx)
	}
	err = run()
	late, timedOut := errors.AsType[timeoutError](err)
	stopped, knowsStage := errors.AsType[*runplan.StoppedError](err)
	switch {
	case timedOut && knowsStage:
		late.stage = stopped.Stage
		return late
	case ctx.Err() != nil && errors.Is(err, ctx.Err()):
		return context.Cause(ctx)
	}
	return err
}

type timeoutError struct {
	after time.Duration
	// stage is empty when the kernel may have been running.
	stage runplan.Stage
}

func (e timeoutError) Error() string {
	switch e.stage {
	case runplan.Opening:
		return fmt.Sprintf("timed out after %s while opening the driver. Fix: raise --timeout, or run `isobyte targets` once, which qualifies each new driver", e.after)
	case runplan.Compiling:
		return fmt.Sprintf("timed out after %s while compiling. Fix: raise --timeout, or use loops in place of unrolled code", e.after)
	}
	return fmt.Sprintf("timed out after %s. Fix: raise --timeout, or look for a loop that does not end", e.after)
}

var errInterrupted = errors.New("interrupted")

// interruptible gives a context that the first Ctrl-C ends. A second one kills the process.
func interruptible() (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(context.Background())
	// A closed pipe must be an error, so that temporary files are removed.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // As under nohup.
		signal.Notify(signals, syscall.SIGHUP)
	}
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
