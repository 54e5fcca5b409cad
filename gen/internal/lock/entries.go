package lock

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/isobyte/isobyte/internal/base/kind"
	"github.com/isobyte/isobyte/internal/base/number"
	"github.com/isobyte/isobyte/internal/tables"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// entries lists a spec's rows by version and name, so that their order in the tables is free.
func entries(spec *tables.Spec) (all []entry) {
	add := func(n tables.Named, format string, args ...any) {
		all = append(all, entry{n.Since, n.Name, strings.Join(strings.Fields(fmt.Sprintf(format, args...)), " "), n.Pos})
	}
	for _, t := range spec.Types {
		add(t.Named, "type words=%d opaque=%t", t.Words(), t.Kind == number.Opaque)
		add(tables.Named{Name: t.Name + ".layout", Since: t.Since, Pos: t.Pos}, "%s bits=%d lanes=%d value=%s", t.Kind, t.Bits, t.Lanes, t.Value.Name)
	}
	for _, a := range spec.Accesses {
		add(a.Named, "access host=%t stores=%t max_bytes=%d", a.Host, a.Stores, a.MaxBytes)
	}
	for _, row := range spec.RowsOf(kind.Statement, kind.Expression) {
		add(row.Named, "%s %s", row.Kind, fields(row))
	}
	for _, row := range spec.RowsOf(kind.Binary, kind.Unary, kind.Ternary) {
		add(row.Named, "%s %s", row.Kind, row.Symbol+row.Call)
	}
	for _, row := range spec.RowsOf(kind.Binary, kind.Unary, kind.Ternary, kind.Element, kind.Cast, kind.Atomic, kind.Library) {
		for _, f := range row.Forms {
			add(tables.Named{Name: f.Name, Since: f.Since, Pos: f.Pos}, "(%s) %s = %s", strings.Join(f.Operands, ", "), f.Result, meaning(f))
		}
	}
	slices.SortFunc(all, func(a, b entry) int { return cmp.Or(a.since.Compare(b.since), cmp.Compare(a.name, b.name)) })
	return all
}

func fields(row *tables.Row) string {
	var parts []string
	for _, f := range row.Fields {
		parts = append(parts, fmt.Sprintf("%s%s: %s", f.Name, map[bool]string{true: "?"}[f.Optional], f.Kind))
	}
	if row.Payload {
		return "payload " + strings.Join(parts, ", ")
	}
	return "{" + strings.Join(parts, ", ") + "}"
}

func meaning(f *tables.Form) string {
	if f.Like != nil {
		return "like " + f.Like.Name
	}
	var words []string
	for _, word := range append(slices.Clone(f.Words), f.Meaning) {
		if word != nil {
			words = append(words, function(word))
		}
	}
	return strings.Join(words, ", ")
}

// function spells a meaning from its checked tree, so that spacing, parentheses, comments, the base
// of a number and the names of variables do not count.
func function(f *bv.Func) string {
	names := spelling{}
	for i, param := range f.Params {
		names[param.Name] = string(rune('a' + i))
	}
	return names.statements(f.Body) + names.expr(f.Result)
}

type spelling map[string]string

func (names spelling) statements(body []*bv.Stmt) (text string) {
	for _, s := range body {
		if s.Kind == bv.Repeat {
			text += fmt.Sprintf("for range %d { %s} ", s.Count, names.statements(s.Body))
			continue
		}
		if names[s.Name] == "" {
			names[s.Name] = fmt.Sprint("v", len(names))
		}
		text += fmt.Sprintf("%s = %s; ", names[s.Name], names.expr(s.Value))
	}
	return text
}

func (names spelling) expr(e *bv.Expr) string {
	var args []string
	for _, arg := range e.Args {
		args = append(args, names.expr(arg))
	}
	switch infix := e.Op[0] < 'a' || e.Op[0] > 'z'; {
	case e.Op == bv.Const:
		return fmt.Sprintf("%#x", e.Value)
	case e.Op == bv.Name:
		return names[e.Name]
	case infix && len(args) == 2:
		return fmt.Sprintf("(%s %s %s)", args[0], e.Op, args[1])
	}
	return cmp.Or(e.Name, string(e.Op)) + "(" + strings.Join(args, ", ") + ")"
}
