//go:build amd64 || arm64

package ffi

import (
	"sync"
	"syscall"

	"github.com/ebitengine/purego"
)

// signalAction is the C library's struct sigaction.
type signalAction struct {
	handler uintptr
	_       [16]uint64
	flags   int32
	_       uintptr
}

var sigactionFunc = sync.OnceValue(func() (f func(signal int32, action, previous *signalAction) int32) {
	purego.RegisterLibFunc(&f, purego.RTLD_DEFAULT, "sigaction")
	return f
})

func sigaction(signal syscall.Signal, action, previous *signalAction) {
	sigactionFunc()(int32(signal), action, previous)
}

// keptSignals are those that LLVM takes over, less SIGABRT, which CatchAbort may be changing.
var keptSignals = [...]syscall.Signal{
	syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGFPE, syscall.SIGILL, syscall.SIGTRAP,
	syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGUSR1, syscall.SIGUSR2,
}

// KeepSignals gives a function that undoes what a library has since done to the signal handlers.
// With LLVM's in place, a nil pointer in Go ends the process instead of panicking.
func KeepSignals() (restore func()) {
	var before [len(keptSignals)]signalAction
	for i, signal := range keptSignals {
		sigaction(signal, nil, &before[i])
	}
	return func() {
		for i, signal := range keptSignals {
			var now signalAction
			if sigaction(signal, nil, &now); now.handler != before[i].handler {
				sigaction(signal, &before[i], nil)
			}
		}
	}
}
