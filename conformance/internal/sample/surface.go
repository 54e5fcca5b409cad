package sample

import (
	"context"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/reference"
)

// Surface is what programs may use. Equal surfaces give equal programs.
type Surface struct {
	Claim   ir.Version
	Refused [form.Count]bool
	// Floats has every program compute with them. The claim must have them.
	Floats bool
}

// SurfaceOf gives the surface of a target with this claim and these rows.
func SurfaceOf(claim ir.Version, rows []catalog.Row) Surface {
	s := Surface{Claim: claim}
	for id, row := range rows {
		s.Refused[id] = row.Support == kind.Unsupported
	}
	return s
}

// palette is a surface within one spec version, sorted for drawing.
type palette struct {
	spec    ir.Version
	surface *Surface
	// types have values. elements also holds the narrow ones.
	types, elements []ir.Type
	// producers holds the operators, casts and library ops by result type, less the predicates.
	producers  map[ir.Type][]*catalog.Info
	predicates []*catalog.Info
}

func newPalette(surface *Surface, spec ir.Version) *palette {
	p := &palette{spec: spec, surface: surface, producers: map[ir.Type][]*catalog.Info{}}
	for _, t := range variant.Types() {
		if spec.Includes(t.Since()) && !t.Opaque() {
			p.elements = append(p.elements, t)
		}
	}
	p.types = typesThat(p.elements, ir.Type.HasValues)
	for id := form.None + 1; id < form.Count; id++ {
		info := form.Describe(id)
		switch {
		case !p.has(id) || !info.Kind.IsPure():
		case info.Predicate:
			p.predicates = append(p.predicates, info)
		default:
			p.producers[info.Result] = append(p.producers[info.Result], info)
		}
	}
	return p
}

func typesThat(types []ir.Type, passes func(ir.Type) bool) []ir.Type {
	return slices.DeleteFunc(slices.Clone(types), func(t ir.Type) bool { return !passes(t) })
}

func (p *palette) has(id form.ID) bool {
	return id != form.None && !p.surface.Refused[id] && p.spec.Includes(form.Describe(id).Since)
}

func (p *palette) atomics(m *memory) []ir.AtomicOp {
	return slices.DeleteFunc(variant.AtomicOps(), func(op ir.AtomicOp) bool { return !p.has(form.AtomicOn(op, m.Access, m.Element)) })
}

// commuting holds the atomics whose final value does not depend on their order. The tables do not
// say which these are, so the reference tries each under all its schedules.
var commuting = sync.OnceValue(func() map[ir.AtomicOp]bool {
	const cells, rivals = 256, 4
	d := dice{rand.New(rand.NewPCG(1, 1))}
	var words []byte
	for range cells * rivals {
		words = binary.LittleEndian.AppendUint32(words, d.bits())
	}
	found := map[ir.AtomicOp]bool{}
	for _, op := range variant.AtomicOps() {
		if op.Compares() {
			continue
		}
		p := &ir.Program{
			Spec: ir.Latest, WorkgroupSize: [3]uint32{rivals, 1, 1},
			Buffers: []ir.Buffer{{Name: "values", Access: ir.ReadOnly, Element: ir.U32}, {Name: "cells", Access: ir.ReadWrite, Element: ir.U32, Binding: 1}},
			Entry:   []ir.Stmt{ir.NewLet("old", ir.NewAtomic(op, "cells", ir.NewWorkgroupId(0), ir.NewLoad("values", ir.NewInvocationId(0))))},
		}
		_, err := reference.Examine(context.Background(), p, [3]uint32{cells, 1, 1}, [][]byte{words, slices.Clone(words[:4*cells])})
		found[op] = err == nil
	}
	return found
})
