package device

import (
	"context"
	"fmt"
	"sync"
	"time"
)

// retireAfter is how long a cancelled call waits for a driver that cannot be
// interrupted. A short kernel ends within it, and its device lives on.
const retireAfter = 50 * time.Millisecond

var errRetired = fmt.Errorf("%w: the device was retired when a call was cancelled. Fix: open it again", ErrClosed)

// resource is a kernel, memory or anything else that belongs to a device.
type resource interface{ Free() }

// turns lets one goroutine at a time call a driver, and keeps track of its resources.
type turns struct {
	// turn is held during each call into the driver, and guards the three fields below it.
	turn chan struct{}
	// resources holds the bytes that each open resource counts for; allocated is their sum.
	resources map[resource]uint64
	allocated uint64
	// added counts the resources that there have been.
	added uint64
	// working is the driver's call that a retired device has left behind.
	working sync.WaitGroup

	// discarded holds the resources that were closed while the turn was taken.
	discarded      []resource
	discardedMutex sync.Mutex

	closed context.Context
	close  context.CancelCauseFunc
	// shutDown waits for the turn, frees everything and closes the driver, once.
	shutDown func()
}

func newTurns(closeDriver func()) *turns {
	t := &turns{turn: make(chan struct{}, 1), resources: map[resource]uint64{}}
	t.closed, t.close = context.WithCancelCause(context.Background())
	t.shutDown = sync.OnceFunc(func() {
		t.turn <- struct{}{}
		t.working.Wait()
		for r := range t.resources {
			r.Free()
		}
		t.resources = nil
		closeDriver()
	})
	return t
}

// do runs work in the caller's turn. Only the wait for the turn can be cancelled.
func (t *turns) do(ctx context.Context, work func() error) error {
	if err := t.acquire(ctx); err != nil {
		return err
	}
	defer t.release()
	return work()
}

// awaitOrRetire runs work that may never end, for one who holds the turn. When ctx ends first, it
// leaves the work behind and retires the device. The caller must then leave the driver alone.
func (t *turns) awaitOrRetire(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	t.working.Go(func() { done <- work() })
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(retireAfter):
		t.close(errRetired)
		go t.shutDown() // Goes ahead if the driver ever returns.
		return context.Cause(ctx)
	}
}

func (t *turns) acquire(ctx context.Context) error {
	select {
	case t.turn <- struct{}{}:
		if ctx.Err() == nil && t.closed.Err() == nil {
			t.freeDiscarded()
			return nil
		}
		<-t.turn
	case <-ctx.Done():
	case <-t.closed.Done():
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return context.Cause(t.closed)
}

func (t *turns) release() {
	t.freeDiscarded()
	<-t.turn
}

// add records a new resource, and gives it a number of its own. The caller holds the turn.
func (t *turns) add(r resource, size uint64) (serial uint64) {
	t.resources[r] = size
	t.allocated += size
	t.added++
	return t.added
}

// owns reports whether r is still open. The caller holds the turn.
func (t *turns) owns(r resource) bool {
	_, open := t.resources[r]
	return open
}

// discard frees r, unless it is closed already. It never waits for a call in
// progress: whoever holds the turn then frees r.
func (t *turns) discard(r resource) {
	if t.closed.Err() != nil {
		return
	}
	t.discardedMutex.Lock()
	t.discarded = append(t.discarded, r)
	t.discardedMutex.Unlock()
	select {
	case t.turn <- struct{}{}:
		t.release()
	default:
	}
}

func (t *turns) freeDiscarded() {
	t.discardedMutex.Lock()
	discarded := t.discarded
	t.discarded = nil
	t.discardedMutex.Unlock()
	for _, r := range discarded {
		t.free(r)
	}
}

// free frees r if it is open. On a closed device that is left to shutDown. The caller holds the turn.
func (t *turns) free(r resource) {
	if t.closed.Err() != nil {
		return
	}
	if size, open := t.resources[r]; open {
		delete(t.resources, r)
		t.allocated -= size
		r.Free()
	}
}
