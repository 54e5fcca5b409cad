// Package lower turns a program into a target's code and the manifest that a host runs it by.
//
// Lower checks the program against the target's claim, flattens it, runs the target-neutral
// passes, and hands the result to the target's generated lowerer, which only spells rows.
package lower

import (
	"cmp"
	"fmt"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/compiler/flatten"
	"github.com/isobyte/isobyte/internal/compiler/passes/floats"
	"github.com/isobyte/isobyte/internal/generated/expansions"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower/write"
)

// Lower gives a program's code for a target. The error is an ir.ErrorList for a program that is
// invalid or too large, or an *ir.UnsupportedError for one that the target does not claim.
func Lower(p *ir.Program, target Target, options Options) (*Result, error) {
	table := target.Table()
	if err := ir.Analyze(p).Accept(p, table.Name, table.Claims); err != nil {
		return nil, err
	}
	if err := CheckOptions(table, options); err != nil {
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
	k.Postponed = floats.Postponed(&k.Target)
	output := &write.Kernel{Kernel: k, Entry: cmp.Or(options.Entry, table.EntryPoint), WantsListing: options.Listing}
	manifest := layOut(p, output, table, cmp.Or(options.ABI, ABI1))
	if node := flatten.Program(p, k); node != nil {
		return nil, reject(node.Variant(), node.Pos())
	}
	if k.Excess != "" {
		return nil, tooLarge(p, table, k)
	}
	giveSlots(k, manifest)
	boundByteBuffers(k, table, manifest)
	dumps, err := runPasses(k, table, options)
	if err != nil {
		return nil, err
	}
	k.LayOutScratch(table.Scratch)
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
	if table.Bytecode != nil {
		if code, output.Listing, err = table.Bytecode.Assemble(string(code), options.Listing); err != nil {
			return nil, fmt.Errorf("the text of target %s does not assemble: %w. Fix: mend the text of %s that writes this line", table.Name, err, table.Source)
		}
	}
	for _, buffer := range k.Buffers {
		if buffer.Access == ir.Workgroup {
			manifest.WorkgroupBytes += (buffer.Bytes() + 15) &^ 15
		}
	}
	manifest.ScratchBytes = k.ScratchBytes
	manifest.Requires = k.Requires()
	if options.Listing && !table.Binary {
		output.Listing = code
	}
	result := &Result{Code: code, Listing: output.Listing, Manifest: manifest, Used: k.Uses(), Dumps: dumps}
	if options.Explain && Vectorizes(table, options) {
		result.Remarks = remarksOn(k)
	}
	return result, nil
}

// CheckOptions reports the first option that a target cannot take.
func CheckOptions(table *Table, options Options) error {
	return cmp.Or(CheckStage(table, options), CheckABI(table, options.ABI), CheckEntry(table, options.Entry))
}

func tooLarge(p *ir.Program, table *Table, k *lir.Kernel) error {
	return ir.ErrorList{{
		Pos: p.At, Code: rule.Limit, Message: fmt.Sprintf("the program needs more than %s on %s", k.Excess, table.Name),
		Fix: "use a loop in place of unrolled code or many calls",
	}}
}
