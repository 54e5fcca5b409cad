//go:build amd64 || arm64

package ffi

import (
	"syscall"
	"testing"
)

func TestKeepSignalsUndoesALibrarysHandler(t *testing.T) {
	var before, after signalAction
	restore := KeepSignals()
	sigaction(syscall.SIGUSR2, &signalAction{handler: 1}, &before) // SIG_IGN
	restore()
	if sigaction(syscall.SIGUSR2, nil, &after); after.handler != before.handler || after.handler == 1 {
		t.Errorf("the handler is %#x, and was %#x", after.handler, before.handler)
	}
}
