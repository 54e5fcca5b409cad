//go:build unix

package ffi

import (
	"os"
	"sync"

	"github.com/ebitengine/purego"
)

var libc = sync.OnceValue(func() (c struct {
	setenv   func(name, value string, overwrite int32) int32
	unsetenv func(name string) int32
}) {
	purego.RegisterLibFunc(&c.setenv, purego.RTLD_DEFAULT, "setenv")
	purego.RegisterLibFunc(&c.unsetenv, purego.RTLD_DEFAULT, "unsetenv")
	return c
})

// Setenv sets a variable until restore is called. Only C code sees it: Go's copy of
// the environment, which other goroutines and child processes get, stays as it is.
func Setenv(name, value string) (restore func()) {
	libc().setenv(name, value, 1)
	return func() {
		if before, ok := os.LookupEnv(name); ok {
			libc().setenv(name, before, 1)
		} else {
			libc().unsetenv(name)
		}
	}
}
