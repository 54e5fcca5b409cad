package ir_test

import (
	"strings"
	"testing"

	"github.com/isobyte/isobyte/ir"
)

func TestDebugBlocksNeedNoLaterSpecAndNoNesting(t *testing.T) {
	p := &ir.Program{Spec: "1.0", WorkgroupSize: [3]uint32{1, 1, 1}, Entry: blocks(64,
		ir.NewAssert(ir.NewLet("c", yes), nil), ir.NewPrint([]string{"id ", ""}, ir.NewLet("v", lid)),
	)}
	if analysis := ir.Analyze(p); len(analysis.Features)+len(analysis.Errors)+len(ir.Warnings(p)) > 0 {
		t.Errorf("got %+v and the warnings %v", analysis, ir.Warnings(p))
	}
}

func TestDebugFaults(t *testing.T) {
	for want, block := range map[string]*ir.Block{
		"the condition is I32":    ir.NewAssert(ir.NewLet("c", minus), nil),
		"has no condition":        {Debug: &ir.Debug{Assert: true, Text: []string{""}}},
		"other than a Let":        {Debug: &ir.Debug{Text: []string{""}}, Body: []ir.Stmt{barrier}},
		"1 texts around 1 values": ir.NewPrint([]string{"x"}, ir.NewLet("v", one)),
		"is not UTF-8":            ir.NewPrint([]string{"\xff"}),
		"reads `x`":               ir.NewPrint([]string{"", "", ""}, ir.NewLet("x", one), ir.NewLet("v", x)),
	} {
		if err := ir.Validate(program(block)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
