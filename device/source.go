package device

import (
	"embed"
	"io/fs"
)

//go:embed *.go internal
var sourceFiles embed.FS

// Source gives the files that this package and its runners were built from. A certificate names
// its runner by their digest. The linker leaves them out of a program that does not call Source.
func Source() fs.FS { return sourceFiles }
