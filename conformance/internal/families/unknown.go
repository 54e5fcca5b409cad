package families

import (
	"encoding/json"

	"github.com/isobyte/isobyte/conformance/internal/suite"
	"github.com/isobyte/isobyte/conformance/internal/term"
	"github.com/isobyte/isobyte/ir"
)

// future is a name that no spec version has.
const future = "FromTheFuture"

// unknownCases hold a variant of a newer spec, in live code and where a pass would erase it.
func unknownCases() (cases []*suite.Case) {
	add := func(subject string, buffers []ir.Buffer, ops []ir.Op, body ...ir.Stmt) {
		c := inOut(suite.Adversarial+"/unknown."+subject, buffers, ops, append(body, storeX())...)
		c.Program.Spec, c.Rejected, c.Dispatches = "9.9", future, nil
		cases = append(cases, c)
	}
	node := &ir.Unknown{Name: future, Raw: json.RawMessage(`{"` + future + `":{"depth":1}}`)}
	x := ir.NewVar("x")
	for _, unknown := range []struct {
		subject string
		stmt    ir.Stmt
	}{
		{"statement", node},
		{"expression", ir.NewLet("y", node)},
		{"binary", ir.NewLet("y", ir.NewBinOp(future, x, x))},
		{"unary", ir.NewLet("y", &ir.UnOp{Op: future, Operand: x})},
		{"atomic", ir.NewLet("y", &ir.Atomic{Op: future, Buffer: "out", Index: x, Value: x})},
		{"cast", ir.NewLet("y", ir.NewCast(future, x))},
	} {
		add(unknown.subject, nil, nil, unknown.stmt)
		add(unknown.subject+".dead", nil, nil, &ir.Return{}, ir.NewIf(&ir.LitBool{}, term.Loop("k", term.Word(0), unknown.stmt)))
	}
	add("element", []ir.Buffer{{Name: "unused", Access: ir.ReadOnly, Element: future}}, nil)
	add("access", []ir.Buffer{{Name: "unused", Access: future, Element: ir.U32}}, nil)
	add("in-unused-op", nil, []ir.Op{{ID: "unused", Result: node}})
	return cases
}
