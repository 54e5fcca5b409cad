package tables

import (
	"fmt"
	"slices"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/source"
	"github.com/isobyte/isobyte/internal/tables/bv"
	"github.com/isobyte/isobyte/internal/tables/yamlx"
)

func (l *specLoader) paramsOf(names, types []string) []bv.Param {
	params := make([]bv.Param, len(names))
	for i, name := range names {
		params[i] = bv.Param{Name: name, Sort: l.SortOf(types[i])}
	}
	return params
}

// callable reports whether a meaning, an expansion or a pattern may name the form.
func (f *Form) callable() bool {
	if f.Row.Kind == kind.Lowered {
		return f.Meaning != nil
	}
	return (f.Row.Kind.IsOperator() || f.Row.Kind == kind.Library || f.Row.Kind == kind.Routine) && !f.Lanes
}

// Resolver finds the callable forms. A call without a type, such as Shr(a, 1), takes the
// type of its first argument. When variables is not empty, it is the type of names and constants.
func (s *Spec) Resolver(variables string) bv.Resolver {
	return func(name string, first *bv.Expr) (bv.Callee, bool) {
		typeName := U32
		switch {
		case variables != "" && first.Op == bv.Call:
			typeName = s.Form(first.Name).Result
		case variables != "":
			typeName = variables
		case first.Sort == bv.Wide:
			typeName = U64
		}
		f := s.Form(name)
		if f == nil {
			f = s.Form(name + "." + typeName)
		}
		if f == nil || !f.callable() {
			return bv.Callee{}, false
		}
		callee := bv.Callee{Form: f.Name, Result: s.SortOf(f.Result)}
		for _, operand := range f.Operands {
			callee.Params = append(callee.Params, s.SortOf(operand))
		}
		return callee, true
	}
}

// parse gives nil after reporting a fault.
func (l *specLoader) parse(text yamlx.Text, params []bv.Param, variables string) *bv.Func {
	parsed, err := bv.Parse(text.Value, params, l.Resolver(variables))
	if err != nil {
		l.faults.Add(text.Pos, err.Error(), "see the bit-vector language in docs/tables.md")
		return nil
	}
	return parsed
}

func (l *specLoader) define(f *Form, text yamlx.Text, params []bv.Param) {
	if !text.Given() {
		l.faults.Add(f.Pos, fmt.Sprintf("`%s` has no meaning", f.Name), "add `meaning:`")
		return
	}
	f.Meaning, f.Texts = l.parse(text, params, ""), []string{text.Value}
	if f.Meaning != nil && f.Row.Kind != kind.Routine {
		l.refuseRoutines(f.Meaning, text.Pos)
	}
	if f.Meaning == nil || f.Meaning.Result.Sort == l.SortOf(f.Result) {
		return
	}
	if !f.Predicate() {
		l.faults.Add(text.Pos, fmt.Sprintf("the meaning of `%s` gives %s", f.Name, f.Meaning.Result.Sort), "make it give "+f.Result)
	}
}

// refuseRoutines keeps a meaning apart from the expansions that are checked against it.
func (l *specLoader) refuseRoutines(meaning *bv.Func, pos source.Pos) {
	meaning.Walk(func(e *bv.Expr) {
		if e.Op == bv.Call && l.Form(e.Name).Row.Kind == kind.Routine {
			l.faults.Add(pos, fmt.Sprintf("a meaning calls the routine `%s`", e.Name), "call it from the expansion only")
		}
	})
}

func (l *specLoader) addLaw(f *Form, text yamlx.Text) {
	law := l.parse(text, l.paramsOf([]string{"a", "b", "c"}, slices.Repeat([]string{f.Variant}, 3)), f.Variant)
	if law == nil {
		return
	}
	plain := law.Result.Op == bv.Eq && len(law.Body) == 0 && law.Result.Args[0].Op == bv.Call
	law.Walk(func(e *bv.Expr) {
		plain = plain && (e == law.Result || e.Op == bv.Name || e.Op == bv.Const || e.Op == bv.Call && l.Form(e.Name).Row.Kind.IsOperator())
	})
	if !plain {
		l.faults.Add(text.Pos, "a law is an equation of operator calls, constants and a, b, c", "write it like `Add(a, 0) == a`")
		return
	}
	f.Laws = append(f.Laws, Law{Text: text.Value, Pos: text.Pos, Func: law})
}

// Primitive gives the name of the form that computes one step of an expansion, or "" when no
// form does. Constants, names, calls, ite, bit, lo, hi and join need none.
func Primitive(e *bv.Expr) string {
	if name, logical := map[bv.Op]string{bv.Not: "Not", bv.Both: "Both", bv.Either: "Either"}[e.Op]; logical {
		return name
	}
	row := map[bv.Op]string{
		bv.Add: "Add", bv.Sub: "Sub", bv.Mul: "Mul", bv.And: "BitAnd", bv.Or: "BitOr", bv.Xor: "BitXor",
		bv.Shl: "Shl", bv.Shr: "Shr", bv.Negate: "Negate", bv.Complement: "BitNot",
		bv.Eq: "Eq", bv.Ne: "Ne", bv.Lt: "Lt", bv.Le: "Le", bv.Gt: "Gt", bv.Ge: "Ge",
	}[e.Op]
	if row == "" || e.Args[0].Sort != bv.Word {
		return ""
	}
	// The rows mask their count and the language does not; they agree below 32.
	if count := e.Args[len(e.Args)-1]; (e.Op == bv.Shl || e.Op == bv.Shr) && (count.Op != bv.Const || count.Value > 31) {
		return ""
	}
	return row + "." + U32
}

var structuralOps = []bv.Op{bv.Const, bv.Name, bv.Call, bv.Ite, bv.Bit, bv.Lo, bv.Hi, bv.Join}

func (l *specLoader) checkExpansion(f *Form, expansion *bv.Func, pos source.Pos) {
	if expansion == nil {
		return
	}
	if f.Meaning != nil && expansion.Result.Sort != f.Meaning.Result.Sort {
		l.faults.Add(pos, fmt.Sprintf("the expansion of `%s` gives %s", f.Name, expansion.Result.Sort), "make it give "+f.Meaning.Result.Sort.String()+", as the meaning does")
	}
	expansion.Walk(func(e *bv.Expr) {
		if !slices.Contains(structuralOps, e.Op) && Primitive(e) == "" {
			l.faults.Add(pos, fmt.Sprintf("no row computes `%s` in the expansion of `%s`", e.Op, f.Name), "call an operator by name, as in Shl(a, b)")
		}
		if callee := l.Form(e.Name); e.Op == bv.Call && callee.Since != "" && !f.Since.Includes(callee.Since) {
			l.faults.Add(pos, fmt.Sprintf("`%s` is built from the newer `%s`", f.Name, e.Name), "use rows of spec "+string(f.Since))
		}
	})
}

// checkCycles refuses a meaning or expansion that leads back to itself.
func (l *specLoader) checkCycles() {
	open, done := map[*Form]bool{}, map[*Form]bool{}
	var visit func(f *Form)
	visit = func(f *Form) {
		if open[f] {
			l.faults.Add(f.Pos, fmt.Sprintf("`%s` is built from itself", f.Name), "break the cycle of meanings and expansions")
		}
		if open[f] || done[f] {
			return
		}
		open[f] = true
		if f.Like != nil {
			visit(f.Like)
		}
		for _, body := range []*bv.Func{f.Meaning, f.Expansion} {
			if body == nil {
				continue
			}
			body.Walk(func(e *bv.Expr) {
				if e.Op == bv.Call {
					visit(l.Form(e.Name))
				} else if primitive := l.Form(Primitive(e)); primitive != nil && body == f.Expansion {
					visit(primitive)
				}
			})
		}
		open[f], done[f] = false, true
	}
	for _, f := range l.Forms {
		visit(f)
	}
}
