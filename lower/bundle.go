package lower

import (
	"strconv"

	"github.com/isobyte/isobyte/ir"
)

// BundleFormat is the format of a Bundle.
const BundleFormat = 1

// Bundle is all that a host needs to run a pipeline. [ir.Pipeline] says what its parts mean.
type Bundle struct {
	Format int    `json:"pipeline"`
	Target string `json:"target"`
	// Buffers lists what the host gives, with params and byte lengths as buffers of one element. A buffer's
	// Slot is its place in the schedule's lengths.
	Buffers     []Resource        `json:"buffers"`
	Temporaries []BundleTemporary `json:"temporaries"`
	Steps       []BundleStep      `json:"steps"`
	Kernels     []Part            `json:"kernels"`
	Schedule    Part              `json:"schedule"`
}

// BundleTemporary is an [ir.Temporary].
type BundleTemporary struct {
	Name      string `json:"name"`
	ItemBytes uint32 `json:"item_bytes"`
	Depth     uint32 `json:"depth"`
}

// BundleStep is an [ir.Step]. The Buffers of a dispatch stand in the order of its kernel's Arguments.
type BundleStep struct {
	Kind    ir.StepKind `json:"kind"`
	Kernel  string      `json:"kernel,omitempty"`
	Buffers []string    `json:"buffers"`
	Message string      `json:"message,omitempty"`
}

// Part is one program of a Bundle. Its code is Text or, for a binary target, Binary.
type Part struct {
	Name     string    `json:"name"`
	Manifest *Manifest `json:"manifest"`
	Text     string    `json:"text,omitempty"`
	Binary   []byte    `json:"base64,omitempty"`
	// Result is all that lowering gave.
	Result *Result `json:"-"`
}

// scheduleName is that of a Bundle's Schedule.
const scheduleName = "schedule"

// Pipeline is [Lower] for a pipeline. It lowers the schedule too, so a host runs that as it runs any
// kernel. An entry point's name gets the number of its part, from 0 for the schedule.
func Pipeline(p *ir.Pipeline, target Target, options Options) (*Bundle, error) {
	table := target.Table()
	if err := p.Accept(table.Name, table.Claims); err != nil {
		return nil, err
	}
	parts := make([]Part, 0, 1+len(p.Kernels))
	for i, kernel := range append([]ir.Kernel{{Name: scheduleName, Program: p.Schedule}}, p.Kernels...) {
		each := options
		if options.Entry != "" {
			each.Entry += "_" + strconv.Itoa(i)
		}
		result, err := Lower(kernel.Program, target, each)
		if err != nil {
			return nil, err
		}
		part := Part{Name: kernel.Name, Manifest: result.Manifest, Result: result, Binary: result.Code}
		if !table.Binary {
			part.Text, part.Binary = string(result.Code), nil
		}
		parts = append(parts, part)
	}
	b := &Bundle{Format: BundleFormat, Target: table.Name, Schedule: parts[0], Kernels: parts[1:],
		Buffers: []Resource{}, Temporaries: []BundleTemporary{}, Steps: []BundleStep{}}
	for i, given := range p.Buffers {
		b.Buffers = append(b.Buffers, Resource{Kind: BufferResource, Name: given.Name, Slot: uint32(i), Writable: given.Access.Writable(),
			ElementBytes: given.Element.Bytes(), ElementType: given.Element, MaxBytes: uint64(given.Access.MaxBytes())})
	}
	for _, t := range p.Temporaries {
		b.Temporaries = append(b.Temporaries, BundleTemporary{Name: t.Name, ItemBytes: t.ItemBytes, Depth: t.Depth})
	}
	for _, s := range p.Steps {
		b.Steps = append(b.Steps, BundleStep{Kind: s.Kind, Kernel: s.Kernel, Buffers: append([]string{}, s.Buffers...), Message: s.Message})
	}
	return b, nil
}

// Parts lists the schedule and then the kernels.
func (b *Bundle) Parts() []Part { return append([]Part{b.Schedule}, b.Kernels...) }

// WithoutCode gives the bundle with only the manifests of its parts.
func (b Bundle) WithoutCode() *Bundle {
	parts := b.Parts()
	for i := range parts {
		parts[i].Text, parts[i].Binary = "", nil
	}
	b.Schedule, b.Kernels = parts[0], parts[1:]
	return &b
}
