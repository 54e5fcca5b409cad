// Package examples holds kernels in the text form. Each file starts with the command that runs it.
// The tests compare them with published vectors and Go's libraries, on every target that can run.
package examples

import "embed"

// The example of a target is a module of its own, which follows this one's tables and requirements.
//
//go:generate go -C llvm-target mod tidy
//go:generate go -C llvm-target generate ./...

// Files holds each example, so that an installed binary has them too.
//
//go:embed *.iso
var Files embed.FS
