package runplan

import (
	"context"
	"errors"
)

// Stage is work that comes before a kernel runs.
type Stage string

// The stages.
const (
	Opening   Stage = "opening"
	Compiling Stage = "compiling"
)

// StoppedError is the cause of a context that ended before the kernel began.
type StoppedError struct {
	Stage Stage
	Cause error
}

func (e *StoppedError) Error() string { return e.Cause.Error() }

func (e *StoppedError) Unwrap() error { return e.Cause }

// Blame names the stage in an error that the end of ctx caused, unless it names one already.
func (s Stage) Blame(ctx context.Context, err error) error {
	_, named := errors.AsType[*StoppedError](err)
	if named || ctx.Err() == nil || !errors.Is(err, context.Cause(ctx)) {
		return err
	}
	return &StoppedError{Stage: s, Cause: err}
}
