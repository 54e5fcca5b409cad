package main

import (
	"errors"
	"fmt"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/isobyte/isobyte/cmd/isobyte/internal/diagnose"
	"github.com/isobyte/isobyte/cmd/isobyte/internal/runplan"
	"github.com/isobyte/isobyte/device"
	"github.com/isobyte/isobyte/internal/host/toolchain"
)

type exitStatus = int

const (
	exitFine        exitStatus = 0
	exitFailed      exitStatus = 1
	exitUsage       exitStatus = 2
	exitUnavailable exitStatus = 3
)

// errReported fails a command that has already printed why.
var errReported = errors.New("failed")

// usageError is a mistake in the flags or arguments.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func statusOf(err error) exitStatus {
	switch {
	case err == nil:
		return exitFine
	case is[usageError](err), is[*runplan.SyntaxError](err):
		return exitUsage
	case is[*device.UnavailableError](err), is[*toolchain.MissingError](err):
		return exitUnavailable
	}
	return exitFailed
}

func is[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}

// finish prints a command's error and gives its exit status.
func finish(command *cobra.Command, err error) exitStatus {
	status := statusOf(err)
	if err != nil && err != errReported && !errors.Is(err, syscall.EPIPE) {
		command.PrintErr(diagnose.Text(err, readSource))
	}
	if status == exitUsage {
		command.PrintErrf("Run `%s --help` for usage.\n", command.CommandPath())
	}
	return status
}
