// Package programfile reads and writes a program file in whichever of the two forms it has.
package programfile

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/host/files"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/irjson"
	"github.com/isobyte/isobyte/ir/text"
)

// Form is a way to write a program down. Its value is the file extension, without the dot.
type Form string

// The forms.
const (
	JSON Form = "json"
	Text Form = "iso"
)

// Named gives the form that a file's extension stands for, in either case, or "".
func Named(file string) Form {
	if form := Form(strings.ToLower(strings.TrimPrefix(filepath.Ext(file), "."))); form == JSON || form == Text {
		return form
	}
	return ""
}

// FormOf goes by the extension, and for any other file by whether it starts with a brace.
func FormOf(file string, data []byte) Form {
	if form := Named(file); form != "" {
		return form
	}
	// White space, the byte-order marks and the zeros of UTF-16.
	start := bytes.IndexFunc(data, func(r rune) bool { return !strings.ContainsRune(" \t\r\n\x00\uFEFF\uFFFD", r) })
	if start >= 0 && data[start] == '{' {
		return JSON
	}
	return Text
}

// Read reads a program file, or as much of it as shows a parser that it is too large.
func Read(ctx context.Context, path string) ([]byte, error) {
	return files.ReadUpTo(ctx, path, limit.FileBytes+1)
}

// Parse reads either form, without validating.
func Parse(file string, data []byte, options text.Options) (ir.Job, error) {
	if FormOf(file, data) == Text {
		return options.ParseJob(file, data)
	}
	if len(options.Defines) > 0 {
		return nil, refuse(file, "a JSON program has no constants to define", "drop the values, or use the text form")
	}
	job, err := irjson.ParseJob(file, data)
	if err != nil || options.Kernel == "" {
		return job, err
	}
	var names []string
	if pipeline, isPipeline := job.(*ir.Pipeline); isPipeline {
		for _, kernel := range pipeline.Kernels {
			if names = append(names, kernel.Name); kernel.Name == options.Kernel {
				return kernel.Program, nil
			}
		}
	}
	return nil, refuse(file, "the file has no kernel named "+source.Quote(options.Kernel), source.SuggestOr(options.Kernel, names, "leave the name out"))
}

func refuse(file, message, fix string) error {
	return ir.ErrorList{{Pos: ir.Pos{File: file}, Message: message, Fix: fix}}
}

// Kernel takes what Parse gives where one kernel is needed.
func Kernel(job ir.Job, err error) (*ir.Program, error) {
	if pipeline, isPipeline := job.(*ir.Pipeline); isPipeline && err == nil {
		return nil, pipeline.NotAKernel()
	}
	p, _ := job.(*ir.Program)
	return p, err
}

// Pipeline takes what Parse gives where a pipeline is needed.
func Pipeline(job ir.Job, err error) (*ir.Pipeline, error) {
	if p, isKernel := job.(*ir.Program); isKernel && err == nil {
		return nil, ir.ErrorList{{Pos: p.At, Message: "the file holds one kernel, where a pipeline is needed", Fix: "read it as a program, or add `pipeline { ... }`"}}
	}
	p, _ := job.(*ir.Pipeline)
	return p, err
}

// Check reads either form and lists its warnings. It leaves validating JSON to the caller, whose
// target an unknown variant's rejection must name.
func Check(file string, data []byte, options text.Options) (text.Checked, error) {
	if FormOf(file, data) == Text {
		return options.Check(file, data)
	}
	job, err := Parse(file, data, options)
	if p, isKernel := job.(*ir.Program); isKernel {
		return text.Checked{Program: p, Warnings: ir.Warnings(p)}, nil
	}
	pipeline, _ := job.(*ir.Pipeline)
	return text.Checked{Pipeline: pipeline}, err
}

// Format writes a file again in its canonical layout, or in another form. An empty form keeps the file's own.
func Format(file string, data []byte, to Form) ([]byte, error) {
	from := FormOf(file, data)
	if to = cmp.Or(to, from); from == Text && to == Text {
		return text.Format(file, data)
	}
	job, err := Parse(file, data, text.Options{})
	if err != nil {
		return nil, err
	}
	if to == JSON {
		return irjson.FormatJob(job)
	}
	p, isKernel := job.(*ir.Program)
	if !isKernel {
		return nil, refuse(file, "a pipeline cannot be turned back into text", "keep its .iso file; the JSON form runs as it is")
	}
	return text.Print(p)
}
