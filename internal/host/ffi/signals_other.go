//go:build !linux || !(amd64 || arm64)

package ffi

// CatchAbort only runs the calls: on this system a library's abort ends the process.
func CatchAbort(calls func()) (aborted bool) {
	calls()
	return false
}

// KeepSignals does nothing on this system.
func KeepSignals() (restore func()) { return func() {} }
