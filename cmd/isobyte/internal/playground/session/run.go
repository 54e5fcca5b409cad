package session

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/cmd/isobyte/internal/runplan"
	"github.com/isobyte/isobyte/internal/launch/signature"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/reference"
)

const (
	previewElements = 256
	previewBytes    = 4096
	hexLineBytes    = 32
)

var (
	errTooLarge     = fmt.Errorf("the buffers pass %d MiB, which is the most in a page. Fix: make them smaller, or use `isobyte run`", mostBytes>>20)
	errKernelGrid   = errors.New("the size of the dispatch is needed once. Fix: give either --groups X[,Y[,Z]] or --invocations X[,Y[,Z]]")
	errPipelineGrid = errors.New("a pipeline works out its own grids. Fix: drop --groups and --invocations, or pick one kernel with --kernel NAME")
)

// Run is a valid program with all its input.
type Run struct {
	// Groups is zero for a pipeline.
	Groups [3]uint32
	// Buffers lists the params too, in the program's order.
	Buffers []Buffer

	job      ir.Job
	settings *settings
}

// Buffer is one that the host gives.
type Buffer struct {
	Name     string
	Writable bool
	// Bytes is what it starts with, and after [Run.OnReference] what it ends with.
	Bytes []byte `json:"-"`

	slot signature.Slot
}

// Prepare checks the flags against the program, and fills the buffers.
func (p Program) Prepare() (*Run, error) {
	job, s, err := p.load()
	if err != nil {
		return nil, err
	}
	hasGroups, hasInvocations := s.request.Groups != "", s.request.Invocations != ""
	switch _, isPipeline := job.(*ir.Pipeline); {
	case isPipeline && (hasGroups || hasInvocations):
		return nil, errPipelineGrid
	case !isPipeline && hasGroups == hasInvocations:
		return nil, errKernelGrid
	}
	planned, err := runplan.Plan(context.Background(), job, &s.request)
	if err != nil {
		return nil, err
	}
	if planned.Bytes() > mostBytes {
		return nil, errTooLarge
	}
	contents, err := planned.Buffers()
	if err != nil {
		return nil, err
	}
	run := &Run{Groups: planned.Groups, job: job, settings: s}
	for i, slot := range signature.Of(job) {
		run.Buffers = append(run.Buffers, Buffer{Name: slot.Name, Writable: slot.Access.Writable(), Bytes: contents[i], slot: slot})
	}
	return run, nil
}

// Lower gives the code that a host runs on a target.
func (r *Run) Lower(target string) (Code, error) { return lowerJob(r.job, target, lower.Options{}) }

// OnReference runs the program, and changes the buffers in place.
func (r *Run) OnReference(prints io.Writer) error {
	var buffers [][]byte
	for _, buffer := range r.Buffers {
		buffers = append(buffers, buffer.Bytes)
	}
	options := r.settings.checks
	options.Print = prints
	if kernel, isKernel := r.job.(*ir.Program); isKernel {
		return reference.Run(context.Background(), kernel, r.Groups, buffers, options)
	}
	pipeline, err := reference.CompilePipeline(r.job.(*ir.Pipeline))
	if err != nil {
		return err
	}
	return pipeline.Run(context.Background(), buffers, options)
}

// Summary describes what a run left in a buffer.
type Summary struct {
	// Digest is the SHA-256 of all the bytes.
	Digest      string
	ElementType string
	Elements    int
	// Preview holds the first elements, and ends with an ellipsis if there are more.
	Preview string
}

// Summarize describes data, which some target left in the buffer with that index.
func (r *Run) Summarize(index int, data []byte) Summary {
	slot := r.Buffers[index].slot
	elementBytes := int(slot.ElementBytes())
	format, separator, unit := slot.Format, " ", elementBytes
	if slices.Contains(r.settings.request.Hex, slot.Name) {
		format, separator, unit = hex.EncodeToString, "\n", hexLineBytes
	}
	head := data[:min(len(data), unit*max(1, min(previewElements, previewBytes/unit)))]
	var texts []string
	for piece := range slices.Chunk(head, unit) {
		texts = append(texts, format(piece))
	}
	if len(head) < len(data) {
		texts = append(texts, "…")
	}
	digest := sha256.Sum256(data)
	return Summary{Digest: hex.EncodeToString(digest[:]), ElementType: slot.ElementName(), Elements: len(data) / elementBytes, Preview: strings.Join(texts, separator)}
}
