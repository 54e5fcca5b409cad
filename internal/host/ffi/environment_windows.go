package ffi

import "os"

// Setenv sets a variable until restore is called.
func Setenv(name, value string) (restore func()) {
	before, wasSet := os.LookupEnv(name)
	_ = os.Setenv(name, value)
	return func() {
		if wasSet {
			_ = os.Setenv(name, before)
		} else {
			_ = os.Unsetenv(name)
		}
	}
}
