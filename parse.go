package isobyte

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/isobyte/isobyte/internal/launch/programfile"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/text"
)

// Define gives a new value to a `define` constant of the text form, as in Define{Name: "TILE", Value: "32"}.
type Define struct{ Name, Value string }

// Load reads a program from a file, or from standard input for "-". See [Parse].
func Load(path string, defines ...Define) (*ir.Program, error) {
	return LoadKernel(path, "", defines...)
}

// LoadKernel is [Load] for one of the kernels with names that a file holds.
func LoadKernel(path, name string, defines ...Define) (*ir.Program, error) {
	return programfile.Kernel(load(path, text.Options{Defines: valuesOf(defines), Kernel: name}))
}

// LoadPipeline is [Load] for a file that holds a pipeline.
func LoadPipeline(path string, defines ...Define) (*ir.Pipeline, error) {
	return programfile.Pipeline(load(path, text.Options{Defines: valuesOf(defines)}))
}

func load(path string, options text.Options) (ir.Job, error) {
	data, err := programfile.Read(context.Background(), path)
	if err != nil {
		return nil, err
	}
	return programfile.Parse(path, data, options)
}

// Parse reads a program in the JSON form or the text form. The file's name picks the form (.json or
// .iso, and otherwise the contents do), appears in errors, and is where imports are found from,
// on the disk; for embedded files see [ParseFS].
//
// The error is an [ErrorList]. A program that parses is validated when it is compiled.
func Parse(file string, data []byte, defines ...Define) (*ir.Program, error) {
	return programfile.Kernel(programfile.Parse(file, data, text.Options{Defines: valuesOf(defines)}))
}

// ParsePipeline is [Parse] for a file that holds a pipeline.
func ParsePipeline(file string, data []byte, defines ...Define) (*ir.Pipeline, error) {
	return programfile.Pipeline(programfile.Parse(file, data, text.Options{Defines: valuesOf(defines)}))
}

// ParseFS is [Load] from a file system, such as an [embed.FS], in which it finds the imports too.
func ParseFS(files fs.FS, path string, defines ...Define) (*ir.Program, error) {
	return programfile.Kernel(parseFS(files, path, defines))
}

// ParsePipelineFS is [ParseFS] for a file that holds a pipeline.
func ParsePipelineFS(files fs.FS, path string, defines ...Define) (*ir.Pipeline, error) {
	return programfile.Pipeline(parseFS(files, path, defines))
}

func parseFS(files fs.FS, path string, defines []Define) (ir.Job, error) {
	read := text.FromFS(files)
	data, err := read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the program: %w. Fix: give its path from the root of the file system, with slashes", err)
	}
	return programfile.Parse(path, data, text.Options{Defines: valuesOf(defines), ReadFile: read})
}

func valuesOf(defines []Define) map[string]string {
	values := map[string]string{}
	for _, define := range defines {
		values[define.Name] = define.Value
	}
	return values
}
