//go:build amd64 || arm64

package ffi

import (
	"sync"
	"syscall"

	"github.com/ebitengine/purego"
)

// noDefer leaves the signal unblocked, which matters since the handler never returns.
const noDefer = 0x40000000

// abortPanic carries control from the handler back to CatchAbort.
type abortPanic struct{}

// aborts holds the handler, which is in place only while some CatchAbort runs.
var aborts struct {
	sync.Mutex
	catchers       int
	ours, previous signalAction
}

func changeCatchers(by int) {
	aborts.Lock()
	defer aborts.Unlock()
	if aborts.ours.handler == 0 {
		// abort raises the signal on its caller's own thread and stack, so to Go the handler is an
		// ordinary callback, and a panic leaves it as longjmp would.
		aborts.ours = signalAction{handler: purego.NewCallback(func() { panic(abortPanic{}) }), flags: noDefer}
	}
	if aborts.catchers == 0 {
		sigaction(syscall.SIGABRT, &aborts.ours, &aborts.previous)
	}
	if aborts.catchers += by; aborts.catchers == 0 {
		sigaction(syscall.SIGABRT, &aborts.previous, nil)
	}
}

// CatchAbort runs calls into a library, and reports whether the library called abort. Whatever
// the library was working on must then never be touched again, not even to free it.
func CatchAbort(calls func()) (aborted bool) {
	changeCatchers(1)
	defer changeCatchers(-1)
	defer func() {
		if value := recover(); value != nil {
			if _, aborted = value.(abortPanic); !aborted {
				panic(value)
			}
		}
	}()
	calls()
	return false
}
