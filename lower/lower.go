// Package lower turns a program into a target's code and the manifest that a host runs it by.
//
// Lower checks the program against the target's claim, flattens it, runs the target-neutral
// passes, and hands the result to the target's generated lowerer, which only spells rows.
package lower

import (
	"fmt"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/compiler/flatten"
	"github.com/isobyte/isobyte/internal/generated/expansions"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower/write"
)

// parameterBinding is the parameter block's slot unless slots are dense. Programs bind below it.
const parameterBinding = 900

// Lower gives a program's code for a target. The error is an ir.ErrorList for a program that is
// invalid or too large, or an *ir.UnsupportedError for one that the target does not claim.
func Lower(p *ir.Program, target Target, options Options) (*Result, error) {
	table := target.Table()
	if err := ir.Analyze(p).Accept(p, table.Name, table.Claims); err != nil {
		return nil, err
	}
	if err := CheckStage(table, options); err != nil {
		return nil, err
	}
	reject := func(variant string, pos ir.Pos) error {
		return &ir.UnsupportedError{Target: table.Name, Variant: variant, Spec: p.Spec, Pos: pos}
	}
	if node := firstRefused(p, table); node != nil {
		return nil, reject(node.Variant(), node.Pos())
	}
	k := &lir.Kernel{Target: lir.Target{Rows: table.RowsWith(options.Features), Expansions: expansions.Of}}
	defer k.Release()
	if node := flatten.Program(p, k); node != nil {
		return nil, reject(node.Variant(), node.Pos())
	}
	if k.Excess != "" {
		return nil, tooLarge(p, table, k)
	}
	output := &write.Kernel{Kernel: k, Entry: table.EntryPoint, WantsListing: options.Listing}
	manifest := bind(p, output, table)
	dumps, err := runPasses(k, table, options)
	if err != nil {
		return nil, err
	}
	var code []byte
	if !k.Failed() {
		code = target.Emit(output)
	}
	if k.Rejected != form.None {
		return nil, reject(form.Describe(k.Rejected).Feature, ir.Pos{})
	}
	if k.Excess != "" {
		return nil, tooLarge(p, table, k)
	}
	for _, buffer := range k.Buffers {
		if buffer.Access == ir.Workgroup {
			manifest.WorkgroupBytes += (buffer.Bytes() + 15) &^ 15
		}
	}
	manifest.Requires = k.Requires()
	if options.Listing && !table.Binary {
		output.Listing = code
	}
	return &Result{Code: code, Listing: output.Listing, Manifest: manifest, Used: k.Uses(), Dumps: dumps}, nil
}

func tooLarge(p *ir.Program, table *Table, k *lir.Kernel) error {
	return ir.ErrorList{{
		Pos: p.At, Code: rule.Limit, Message: fmt.Sprintf("the program needs more than %s on %s", k.Excess, table.Name),
		Fix: "use a loop in place of unrolled code or many calls",
	}}
}

// bind gives the host buffers and the parameter block their slots.
func bind(p *ir.Program, k *write.Kernel, table *Table) *Manifest {
	m := &Manifest{Format: ManifestFormat, Target: table.Name, Spec: string(p.Spec), EntryPoint: table.EntryPoint, WorkgroupSize: p.WorkgroupSize}
	for _, buffer := range k.Buffers {
		if !buffer.Access.Host() {
			break
		}
		if table.DenseSlots {
			buffer.Slot = uint32(buffer.Index)
		}
		m.Resources = append(m.Resources, Resource{
			Kind: BufferResource, Name: buffer.Name, Slot: buffer.Slot, Writable: buffer.Access.Writable(),
			ElementBytes: buffer.ElementBytes, MaxBytes: uint64(buffer.Access.MaxBytes()),
		})
	}
	k.ParameterSlot = parameterBinding
	if table.DenseSlots {
		k.ParameterSlot = uint32(len(m.Resources))
	}
	m.Resources = append(m.Resources, Resource{Kind: ParameterResource, Name: "parameters", Slot: k.ParameterSlot, ElementBytes: 4})
	return m
}
