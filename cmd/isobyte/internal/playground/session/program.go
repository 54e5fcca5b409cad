package session

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/isobyte/isobyte/cmd/isobyte/internal/diagnose"
	"github.com/isobyte/isobyte/generated/targets"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/editor"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
)

// fileName is what messages call the text in the editor.
const fileName = "program.iso"

// Program is the text in the editor, and the line of flags below it.
type Program struct{ Source, Flags string }

func noImport(string) ([]byte, error) { return nil, fs.ErrNotExist }

func (p Program) document() *editor.Document { return editor.NewDocument(fileName, p.Source) }

// Problems lists the faults and warnings of the text.
func (p Program) Problems() ([]editor.Problem, error) {
	report, err := p.document().Check(context.Background(), editor.Workspace{})
	return report.Problems, err
}

// Complete suggests names and words for a position.
func (p Program) Complete(at editor.Position) editor.Completion {
	return p.document().Complete(editor.Workspace{}, at)
}

// Hover describes the name at a position, or gives nil.
func (p Program) Hover(at editor.Position) *editor.Description {
	if description, _, found := p.document().Hover(editor.Workspace{}, at); found {
		return &description
	}
	return nil
}

// Explain words an error as the command line does, with the lines that it points at.
func (p Program) Explain(err error) string {
	return strings.TrimSpace(diagnose.Text(err, func(path string) []byte {
		if path == fileName {
			return []byte(p.Source)
		}
		return nil
	}))
}

// load gives a valid kernel or pipeline.
func (p Program) load() (ir.Job, *settings, error) {
	s, err := parseFlags(p.Flags)
	if err != nil {
		return nil, nil, err
	}
	job, err := s.text.ParseJob(fileName, []byte(p.Source))
	if err != nil {
		return nil, nil, err
	}
	return job, s, job.Accept("reference", ir.Latest)
}

// Listing gives the code for a target, as people read it.
func (p Program) Listing(target string) (string, error) {
	job, _, err := p.load()
	if err != nil {
		return "", err
	}
	code, err := lowerJob(job, target, lower.Options{Listing: true})
	if err != nil {
		return "", err
	}
	if code.Kernel != nil {
		return string(code.Kernel.Result.Listing), nil
	}
	var listing strings.Builder
	for _, part := range append(code.Pipeline.Kernels, code.Pipeline.Schedule) {
		fmt.Fprintf(&listing, "// ==== %s ====\n%s\n", source.Printable(part.Name), part.Result.Listing)
	}
	return listing.String(), nil
}

// Code is what a host runs. One of its members is set.
type Code struct {
	Kernel   *lower.Part   `json:",omitempty"`
	Pipeline *lower.Bundle `json:",omitempty"`
}

func lowerJob(job ir.Job, name string, options lower.Options) (Code, error) {
	target := targets.Find(name)
	if target == nil {
		return Code{}, errors.New("there is no target " + source.Quote(name) + ". Fix: pick one from the list")
	}
	options.ABI = lower.ABI2
	if pipeline, isPipeline := job.(*ir.Pipeline); isPipeline {
		bundle, err := lower.Pipeline(pipeline, target, options)
		return Code{Pipeline: bundle}, err
	}
	result, err := lower.Lower(job.(*ir.Program), target, options)
	if err != nil {
		return Code{}, err
	}
	part := &lower.Part{Manifest: result.Manifest, Result: result, Binary: result.Code}
	if !target.Table().Binary {
		part.Text, part.Binary = string(result.Code), nil
	}
	return Code{Kernel: part}, nil
}
