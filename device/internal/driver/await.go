package driver

import "context"

// Await returns what work returns, or returns at once when ctx ends: drivers do not
// watch a context. A value that comes too late goes to discard.
func Await[T any](ctx context.Context, work func() (T, error), discard func(T)) (T, error) {
	type result struct {
		value T
		err   error
	}
	done := make(chan result)
	if ctx.Err() == nil {
		go func() {
			value, err := work()
			select {
			case done <- result{value, err}:
			case <-ctx.Done():
				if err == nil {
					discard(value)
				}
			}
		}()
	}
	select {
	case r := <-done:
		return r.value, r.err
	case <-ctx.Done():
		var none T
		return none, context.Cause(ctx)
	}
}
