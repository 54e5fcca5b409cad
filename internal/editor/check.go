package editor

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/isobyte/isobyte/internal/language/expand"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// Check finds what `isobyte check` would. The error is the context's, which ends the work early.
func (d *Document) Check(ctx context.Context, w Workspace) (Report, error) {
	r := d.reader(w)
	result, err := expand.Check(d.path, []byte(d.text), expand.Config{
		ReadFile: func(path string) ([]byte, error) {
			imported, err := r.file(path)
			if err != nil {
				return nil, err
			}
			return []byte(imported.text), nil
		},
		Stale: func() bool { return ctx.Err() != nil },
	})
	if ctx.Err() != nil {
		return Report{}, ctx.Err()
	}
	var problems []Problem
	faults, _ := errors.AsType[ir.ErrorList](err)
	for _, fault := range faults {
		problems = append(problems, r.problem(d, fault, false))
	}
	problems = append(problems, r.atImports(d, problems)...)
	for _, warning := range result.Warnings {
		problems = append(problems, r.problem(d, warning, true))
	}
	return Report{Problems: problems, Imports: r.asked}, nil
}

func (r *reader) problem(main *Document, fault *ir.Error, warning bool) Problem {
	in, at := r.files[filepath.Clean(fault.Pos.File)], syntax.Pos{Line: fault.Pos.Line, Col: fault.Pos.Col}
	if in == nil {
		in, at = main, syntax.Pos{}
	}
	return Problem{Location: in.locate(at), Warning: warning, Code: fault.Code, Message: fault.Message, Fix: fault.Fix}
}

// atImports repeats the faults of other files at the imports that bring them, once for each import.
func (r *reader) atImports(main *Document, faults []Problem) (repeated []Problem) {
	var foreign []Problem
	for _, fault := range faults {
		if fault.Path != main.path {
			foreign = append(foreign, fault)
		}
	}
	if foreign == nil {
		return nil
	}
	for _, decl := range imports(main) {
		reached := map[string]bool{main.path: true}
		r.reach(main, decl, reached)
		var brought []Problem
		for _, fault := range foreign {
			if reached[fault.Path] {
				brought = append(brought, fault)
			}
		}
		if brought == nil {
			continue
		}
		first := brought[0]
		message := fmt.Sprintf("%s:%d: %s", filepath.Base(first.Path), first.Range.Start.Line+1, first.Message)
		if len(brought) > 1 {
			message += fmt.Sprintf(" (and %d more)", len(brought)-1)
		}
		repeated = append(repeated, Problem{Location: main.locate(decl.Pos), Code: first.Code, Message: message, Fix: first.Fix, Cause: &first.Location})
	}
	return repeated
}

// reach marks the files that the check has read through an import.
func (r *reader) reach(from *Document, decl *syntax.Import, reached map[string]bool) {
	path, builtIn := expand.ImportPath(from.path, decl)
	if d := r.files[path]; !builtIn && d != nil && !reached[d.path] {
		reached[d.path] = true
		for _, inner := range imports(d) {
			r.reach(d, inner, reached)
		}
	}
}

func imports(d *Document) (found []*syntax.Import) {
	for _, decl := range d.outline().Decls {
		if decl, isImport := decl.(*syntax.Import); isImport {
			found = append(found, decl)
		}
	}
	return found
}
