// Package isobyte runs an integer compute kernel on any GPU API or CPU, and gets the same bytes.
//
// [Load] or [Parse] a program, or build one with package ir. [Open] a target, [Device.Compile] the
// program once, and [Kernel.Run] it as often as needed. Arguments go by name: a [Slice] is copied to
// the device and back for one run, and a [Buffer] stays there, so that kernels can be chained.
//
// A driver is qualified the first time that it is opened, in a second copy of the program that stops
// before main. One that gives wrong bytes or crashes is refused.
//
// Everything is safe for concurrent use; calls on one device take turns. When a context ends, the
// call returns the context's cause. A GPU cannot be stopped, so that retires its device, and later
// calls give [ErrClosed].
//
// Errors work with errors.As: see [Error], [UnsupportedError], [InputError], [UnavailableError],
// [LimitError] and [DriverError].
package isobyte

//go:generate go run ./gen
