// Package text reads and writes the text form of a program, the .iso file.
//
// The language looks like Go and is described in docs/kernels.md. It has a syntax tree of its own,
// so Format keeps a file's sugar and comments, while Parse expands all of it to plain IR whose
// positions point at the source. Print goes the other way, from any valid program to text.
//
// Every function is safe for concurrent use, and every error is an ir.ErrorList.
package text

import (
	"github.com/isobyte/isobyte/internal/language/expand"
	"github.com/isobyte/isobyte/internal/language/format"
	"github.com/isobyte/isobyte/internal/language/printer"
	"github.com/isobyte/isobyte/ir"
)

// Options adjust how a program is read. The zero value is what Parse uses.
type Options struct {
	// Defines gives new values to the program's `define` constants, as in {"TILE": "32"}. A name
	// that the program lacks is an error.
	Defines map[string]string
	// ReadFile reads an imported file, whose path has been joined to the importer's folder. When
	// it is nil, files are read from the disk; see also FromFS. The built-in library never needs it.
	ReadFile func(path string) ([]byte, error)
	// Kernel names one of the file's kernels, to take in place of its pipeline or its kernel without a name.
	Kernel string
}

// Parse reads a program with the zero Options.
func Parse(file string, data []byte) (*ir.Program, error) { return Options{}.Parse(file, data) }

// Parse expands the text of a file, and those that it imports, to a program. The file's name is
// used for positions and to find imports.
//
// A program that expands may still be invalid, which ir.Validate finds, as does everything that
// runs or lowers it. When expansion fails, the validator's findings are part of the error.
func (o Options) Parse(file string, data []byte) (*ir.Program, error) {
	result, err := expand.File(file, data, o.config())
	if result.Pipeline != nil {
		return nil, result.Pipeline.NotAKernel()
	}
	return result.Program, err
}

// ParseJob is [Options.Parse] for a file that may also hold a pipeline.
func (o Options) ParseJob(file string, data []byte) (ir.Job, error) {
	result, err := expand.File(file, data, o.config())
	return Checked(result).Job(), err
}

// Checked is what Check finds in a file without faults.
type Checked struct {
	// Program is valid, or nil for a file that holds a Pipeline or is only meant to be imported or tested.
	Program  *ir.Program
	Pipeline *ir.Pipeline
	// Warnings holds those of ir.Warnings, and those about sugar, which the IR no longer shows.
	Warnings ir.ErrorList
}

// Job gives the program or the pipeline, or nil.
func (c Checked) Job() ir.Job {
	switch {
	case c.Pipeline != nil:
		return c.Pipeline
	case c.Program != nil:
		return c.Program
	}
	return nil
}

// Check parses and validates a file and its tests, and lists what is likely a mistake. It also takes a
// file that is only meant to be imported or tested, and checks its constants, types and funcs, and the
// syntax of its procs.
func (o Options) Check(file string, data []byte) (Checked, error) {
	result, err := expand.Check(file, data, o.config())
	return Checked(result), err
}

// Test is one `test` block.
type Test struct {
	Name string
	// At is the block's place, with its file.
	At ir.Pos
	// Program is valid and has no host buffers. The test is one workgroup of it, on the reference.
	Program *ir.Program
}

// Tests reads a file's tests with the zero Options.
func Tests(file string, data []byte) ([]Test, error) { return Options{}.Tests(file, data) }

// Tests checks a file as Check does. It gives the file's `test` blocks in order, and then those of
// each file that it imports, directly or not, apart from the built-in library.
func (o Options) Tests(file string, data []byte) ([]Test, error) {
	found, err := expand.Tests(file, data, o.config())
	if err != nil {
		return nil, err
	}
	tests := make([]Test, len(found))
	for i, test := range found {
		tests[i] = Test(test)
	}
	return tests, nil
}

func (o Options) config() expand.Config {
	if o.ReadFile == nil {
		o.ReadFile = readFromDisk
	}
	return expand.Config{Defines: o.Defines, ReadFile: o.ReadFile, Kernel: o.Kernel}
}

// Format gives a file's text in the standard layout, as UTF-8 with LF line ends. It changes only
// white space, so it needs no imports and accepts any text whose syntax is right.
func Format(file string, data []byte) ([]byte, error) { return format.Source(file, data) }

// Print gives formatted text that parses back to the same program, less its positions. It refuses
// an invalid program, and one with variants that this build does not know; JSON can hold those.
func Print(p *ir.Program) ([]byte, error) {
	if err := ir.Validate(p); err != nil {
		return nil, err
	}
	text, err := printer.Program(p)
	if err != nil {
		return nil, err
	}
	return format.Source(p.At.File, text)
}
