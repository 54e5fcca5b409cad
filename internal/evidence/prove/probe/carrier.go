package probe

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/isobyte/isobyte/feature"
	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/internal/evidence/prove/model"
	"github.com/isobyte/isobyte/internal/evidence/prove/read"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/lower"
	"github.com/isobyte/isobyte/lower/write"
)

const groupSize = 64

// tagOf gives the constant by which a slot's instruction is found in the lowered kernel.
func tagOf(slot int) uint32 { return 0x5A000000 + uint32(slot) }

// tagged gives one instruction with a result of this width. It undoes an exclusive or with the tag.
func tagged(narrow, wide ir.Expr, width, slot int) ir.Expr {
	switch width {
	case term.Truth:
		return ir.NewBinOp(ir.Ne, narrow, ir.NewLitU32(tagOf(slot)))
	case 32:
		return ir.NewBinOp(ir.BitXor, narrow, ir.NewLitU32(tagOf(slot)))
	}
	return ir.NewBinOp(ir.BitXor, wide, ir.NewLitU64(uint64(tagOf(slot))))
}

// carrier gives a kernel that stores a tagged value for each slot: an operand as it was loaded, or
// the stand-in for a probe's result.
func carrier(probes []*probe, floats bool) *ir.Program {
	lane := ir.NewVar("lane")
	body := []ir.Stmt{ir.NewLet("lane", ir.NewInvocationId(0))}
	index := func(slot int) ir.Expr { return ir.NewBinOp(ir.Add, lane, ir.NewLitU32(uint32(slot*Inputs))) }
	store := func(slot int, value ir.Expr) {
		body = append(body, ir.NewStore("results", index(slot), ir.NewCast(ir.U64, value)))
	}
	for _, p := range probes {
		var loaded *ir.Var
		for i, operand := range p.operands {
			loaded = ir.NewVar(fmt.Sprint("loaded", p.slot+i))
			body = append(body, ir.NewLet(loaded.Name, ir.NewLoad("operands", index(p.slot+i))))
			store(p.slot+i, tagged(ir.NewCast(ir.U32, loaded), loaded, operand.Width(), p.slot+i))
		}
		store(p.resultSlot(), tagged(lane, loaded, p.result.Width(), p.resultSlot()))
	}
	// A store out of bounds does nothing, but the rows in it bring the imports and pragmas that probes need.
	extras := ir.NewUnOp(ir.Popcount, ir.NewBinOp(ir.Min, ir.NewBinOp(ir.DotBytes, lane, lane), ir.NewBufLen("results")))
	body = append(body, ir.NewStore("results", ir.NewBufLen("results"), ir.NewCast(ir.U64, extras)))
	if floats {
		root := ir.NewUnOp(ir.Bits, ir.NewUnOp(ir.Sqrt, ir.NewUnOp(ir.FromBits, lane)))
		body = append(body, ir.NewStore("results", ir.NewBufLen("results"), ir.NewCast(ir.U64, root)))
	}
	return &ir.Program{Spec: ir.Latest, WorkgroupSize: [3]uint32{groupSize, 1, 1}, Entry: body, Buffers: []ir.Buffer{
		{Name: "operands", Access: ir.ReadOnly, Element: ir.U64},
		{Name: "results", Access: ir.ReadWrite, Element: ir.U64, Binding: 1},
	}}
}

// spelled is what is kept of an instruction, which does not outlive its lowering.
type spelled struct{ name, form string }

// watcher notes the tagged instructions of the kernel that a target spells.
type watcher struct {
	lower.Target
	tagged map[uint64]spelled
}

// Table implements lower.Target. It keeps the text of a byte code from being assembled.
func (w watcher) Table() *lower.Table {
	table := *w.Target.Table()
	if table.Bytecode != nil {
		table.Binary, table.Bytecode = false, nil
	}
	return &table
}

// Emit implements lower.Target.
func (w watcher) Emit(kernel *write.Kernel) []byte {
	lir.Walk(kernel.Body, func(in *lir.Instr) {
		if len(in.Args) == 2 && in.Args[1].Op == lir.Const {
			w.tagged[in.Args[1].N] = spelled{strings.Clone(in.Name), form.Describe(in.Form).Name}
		}
	})
	return w.Target.Emit(kernel)
}

func lowerCarrier(target lower.Target, features feature.Set, reader *read.Reader, probes []*probe) (*lower.Result, error) {
	w := watcher{target, map[uint64]spelled{}}
	lowered, err := lower.Lower(carrier(probes, reader.Model.Spellings[model.F32] != ""), w, lower.Options{NoOptimize: true, Features: features})
	if err != nil {
		return nil, err
	}
	if reader.Model.Syntax == model.SPIRV {
		lowered.Code, err = spliceWords(lowered.Code, &reader.Target.Grammar.Grammar, probes)
		return lowered, err
	}
	code := string(lowered.Code)
	for _, p := range probes {
		if code, err = w.spliceText(code, reader, p); err != nil {
			return nil, fmt.Errorf("%s: %w", p.name, err)
		}
	}
	lowered.Code = []byte(code)
	if grammar := target.Table().Bytecode; grammar != nil {
		lowered.Code, _, err = grammar.Assemble(code, false)
	}
	return lowered, err
}

// spliceText puts a probe's text in the place of its stand-in's.
func (w watcher) spliceText(code string, reader *read.Reader, p *probe) (string, error) {
	texts := map[string]string{}
	for i, placeholder := range append(strings.Split(placeholders[:len(p.operands)], ""), "r") {
		in, found := w.tagged[uint64(tagOf(p.slot+i))]
		if !found {
			return "", fmt.Errorf("the passes removed the instruction of $%s", placeholder)
		}
		texts[placeholder] = in.name
	}
	text, err := reader.Spell(p.row, texts)
	if err != nil {
		return "", err
	}
	const anything = "\x00"
	standIn := reader.Target.Form(w.tagged[uint64(tagOf(p.resultSlot()))].form)
	old, err := reader.Spell(read.Row{Text: standIn.Emit, Width: p.row.Width}, map[string]string{"r": texts["r"], "a": anything, "b": anything})
	if err != nil {
		return "", err
	}
	pattern := strings.NewReplacer(anything, `.+`, "\n", `\s+`).Replace(regexp.QuoteMeta(old))
	if strings.HasSuffix(old, texts["r"]) {
		pattern += `\b`
	}
	found := regexp.MustCompile(pattern).FindAllStringIndex(code, -1)
	if len(found) != 1 {
		return "", fmt.Errorf("the code holds the stand-in %d times", len(found))
	}
	return code[:found[0][0]] + text + code[found[0][1]:], nil
}
