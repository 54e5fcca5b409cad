// Package programfile reads and writes a program file in whichever of the two forms it has.
package programfile

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"strings"

	"github.com/isobyte/isobyte/internal/base/limit"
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
func Parse(file string, data []byte, options text.Options) (*ir.Program, error) {
	if FormOf(file, data) == Text {
		return options.Parse(file, data)
	}
	if len(options.Defines) > 0 {
		return nil, ir.ErrorList{{Pos: ir.Pos{File: file}, Message: "a JSON program has no constants to define", Fix: "drop the values, or use the text form"}}
	}
	return irjson.Parse(file, data)
}

// Check reads either form and lists its warnings. It leaves validating JSON to the caller, whose
// target an unknown variant's rejection must name.
func Check(file string, data []byte, options text.Options) (text.Checked, error) {
	if FormOf(file, data) == Text {
		return options.Check(file, data)
	}
	p, err := Parse(file, data, options)
	if err != nil {
		return text.Checked{}, err
	}
	return text.Checked{Program: p, Warnings: ir.Warnings(p)}, nil
}

// Format writes a file again in its canonical layout, or in another form. An empty form keeps the file's own.
func Format(file string, data []byte, to Form) ([]byte, error) {
	from := FormOf(file, data)
	if to = cmp.Or(to, from); from == Text && to == Text {
		return text.Format(file, data)
	}
	p, err := Parse(file, data, text.Options{})
	if err != nil {
		return nil, err
	}
	if to == Text {
		return text.Print(p)
	}
	return irjson.Format(p)
}
