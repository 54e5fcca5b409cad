// Package irjson reads and writes the JSON form of a program.
//
// A variant is an object whose one key is its name, or just that name when it has no fields. An
// unknown statement, expression, operator, type or access mode keeps its name and its JSON, and is
// written back unchanged. All else that is not understood is refused.
//
// The package has its own scanner because encoding/json gives no positions, lets duplicate keys
// and broken surrogates pass, and stops short of the depth that the spec allows.
package irjson

import (
	"fmt"

	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/ir"
)

// Parse reads a program, and leaves validating it to [ir.Validate]. The file's name is only for
// positions. The error is an [ir.ErrorList].
func Parse(file string, data []byte) (*ir.Program, error) {
	job, err := ParseJob(file, data)
	if pipeline, isPipeline := job.(*ir.Pipeline); isPipeline {
		return nil, pipeline.NotAKernel()
	}
	p, _ := job.(*ir.Program)
	return p, err
}

// ParseJob is [Parse] for a file that may also hold a pipeline.
func ParseJob(file string, data []byte) (job ir.Job, _ error) {
	if len(data) > limit.FileBytes {
		return nil, ir.ErrorList{fileTooLarge(file)}
	}
	text, err := source.Normalize(file, data)
	if fault, ok := err.(*ir.Error); ok {
		return nil, ir.ErrorList{fault}
	} else if err != nil {
		return nil, err
	}
	d := newDecoder(file, text)
	if d.holdsPipeline() {
		job = d.pipeline()
	} else {
		job = d.program()
	}
	if d.end(); len(d.faults) > 0 {
		return nil, d.faults.Err()
	}
	return job, nil
}

// Format writes a program with one statement on each line. The program need not be valid, but
// Format refuses what Parse could not read back, such as a nil node.
func Format(p *ir.Program) ([]byte, error) { return FormatJob(p) }

// FormatJob is [Format] for a program or a pipeline.
func FormatJob(job ir.Job) ([]byte, error) {
	e := &encoder{}
	if pipeline, _ := job.(*ir.Pipeline); pipeline != nil {
		e.pipeline(pipeline)
	} else {
		program, _ := job.(*ir.Program)
		e.program(program)
	}
	if e.text("\n"); e.fault != nil {
		return nil, ir.ErrorList{e.fault}
	}
	return e.out, nil
}

const (
	// maxDepth bounds objects and lists inside each other. The deepest valid program needs three
	// levels for each expression and each statement.
	maxDepth = 4 * limit.ExprDepth
	// maxItems bounds the buffers, table values, ops and parameters of a program together.
	maxItems = 2 * limit.Nodes
)

func fileTooLarge(file string) *ir.Error {
	return &ir.Error{Pos: ir.Pos{File: file}, Code: rule.Limit, Message: fmt.Sprintf("the file is larger than %d MiB", limit.FileBytes>>20), Fix: "pass data in buffers, not in the program"}
}

func tooManyNodes(at ir.Pos) *ir.Error {
	return &ir.Error{Pos: at, Code: rule.Nodes, Message: fmt.Sprintf("the program has more than %d statements and expressions", limit.Nodes), Fix: "split it, or move repeated code into a loop or an op"}
}

func tooManyItems(at ir.Pos) *ir.Error {
	return &ir.Error{Pos: at, Code: rule.Limit, Message: fmt.Sprintf("the program has more than %d buffers, table values, ops and parameters", maxItems), Fix: "pass data in buffers, not in the program"}
}

// tooDeep blames the statements when they are past their own limit.
func tooDeep(at ir.Pos, bodies int) *ir.Error {
	if bodies > limit.Nesting+1 {
		return &ir.Error{Pos: at, Code: rule.Nesting, Message: fmt.Sprintf("If, Loop and Block nest more than %d deep", limit.Nesting), Fix: "flatten the code"}
	}
	return &ir.Error{Pos: at, Code: rule.Limit, Message: fmt.Sprintf("the JSON nests more than %d deep", maxDepth), Fix: fmt.Sprintf("keep each expression at most %d deep, by naming its parts with Let", limit.ExprDepth)}
}
