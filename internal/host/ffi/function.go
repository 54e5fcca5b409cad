package ffi

import "github.com/ebitengine/purego"

// Function is a C function of integers and pointers, for calls that are made very often. A bound Go
// func checks its types, but its reflection costs ten times as much as this.
type Function uintptr

// Call converts nothing. A pointer must become a uintptr within the call's own arguments.
//
//go:uintptrescapes
func (f Function) Call(arguments ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(uintptr(f), arguments...)
	return result
}
