package text_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/limit"
	"github.com/isobyte/isobyte/internal/catalog"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/irjson"
	"github.com/isobyte/isobyte/ir/text"
)

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// differ compares programs by their JSON, which holds all but positions and is quick to make.
func differ(t failer, a, b *ir.Program) string {
	first, firstErr := irjson.Format(a)
	second, secondErr := irjson.Format(b)
	if err := errors.Join(firstErr, secondErr); err != nil {
		t.Fatalf("%v", err)
	}
	if slices.Equal(first, second) {
		return ""
	}
	return "the programs differ\n" + cmp.Diff(a, b, cmpopts.IgnoreTypes(ir.Pos{}), cmp.Transformer("bits", math.Float32bits), cmpopts.EquateEmpty())
}

func roundTrip(t failer, p *ir.Program) {
	t.Helper()
	printed, err := text.Print(p)
	if err != nil {
		t.Fatalf("Print: %v", err)
	}
	again, err := text.Parse("printed.iso", printed)
	if err != nil {
		t.Fatalf("Parse: %v\n%.2000s", err, printed)
	}
	if diff := differ(t, p, again); diff != "" {
		t.Fatalf("%s\n%.2000s", diff, printed)
	}
	if formatted, err := text.Format("printed.iso", printed); err != nil || !slices.Equal(formatted, printed) {
		t.Fatalf("the printed text is not formatted: %v\n%s", err, cmp.Diff(string(printed), string(formatted)))
	}
}

var awkwardNames = []string{
	"a", "b", "in", "step", "binding", "kernel", "spec", "param", "readonly", "for", "true", "local_id", "_", "__", "min", "len", "select",
	"u32", "byte_swap", "atomic_add", "primitive", "x", "a b", "é", "1a", "*/", "//", "\"", "\\", "\n", "\r", "\x00", "\uFEFF", "\uFFFD", "%t1", "%faulty", "a.b", "a_1",
	"switch", "case", "default", "fallthrough", "type", "struct", "test", "print", "assert", "clamp", "abs", "u8", "holds", "private",
}

// builder draws valid programs that are rich in literals and awkward names.
type builder struct {
	*rapid.T
	program   ir.Program
	results   []ir.Type
	variables []ir.Param
	pure      bool
}

func pick[T any](b *builder, from []T) T { return rapid.SampledFrom(from).Draw(b.T, "") }

func (b *builder) below(n int) int { return rapid.IntRange(0, n-1).Draw(b.T, "") }

func (b *builder) name(taken func(string) bool) string {
	name := rapid.OneOf(rapid.SampledFrom(awkwardNames), rapid.StringN(1, 4, -1)).Draw(b.T, "name")
	for taken(name) {
		name += "z"
	}
	return name
}

func (b *builder) variableName() string {
	return b.name(func(name string) bool {
		return slices.ContainsFunc(b.variables, func(v ir.Param) bool { return v.Name == name })
	})
}

func (b *builder) valueType() ir.Type {
	return pick(b, slices.DeleteFunc(variant.Types(), func(t ir.Type) bool { return !t.HasValues() }))
}

func (b *builder) literal(t ir.Type) ir.Expr {
	if t.Lanes() > 1 {
		return &ir.Vector{Lanes: b.exprs(slices.Repeat([]ir.Type{t.Lane()}, int(t.Lanes())), 1)}
	}
	return variant.NewLiteral(t, b.bits(t), ir.Pos{})
}

func (b *builder) bits(t ir.Type) uint64 {
	switch t.Register() {
	case ir.U64:
		return pick(b, edges64)
	case ir.Bool:
		return uint64(b.below(2))
	}
	floats := []uint64{0x3FC00000, 0xBDCCCCCD, 0x7F800000, 0xFF800000, 0x7F7FFFFF, 0x501502F9}
	return variant.NewLiteral(t, pick(b, []uint64{uint64(uint32(pick(b, edges32))), pick(b, floats)}), ir.Pos{}).Bits()
}

func (b *builder) exprs(types []ir.Type, depth int) (list []ir.Expr) {
	for _, t := range types {
		list = append(list, b.expr(t, depth-1))
	}
	return list
}

func (b *builder) condition(depth int) ir.Expr {
	return b.expr(pick(b, []ir.Type{ir.U32, ir.Bool}), depth)
}

func (b *builder) expr(t ir.Type, depth int) ir.Expr {
	choice := b.below(10)
	switch {
	case choice == 1 && len(b.variables) > 0:
		if v := pick(b, b.variables); v.Type == t {
			return &ir.Var{Name: v.Name}
		}
	case depth <= 0 || choice < 2:
	case choice == 2:
		return &ir.Select{Cond: b.condition(depth - 1), TrueVal: b.expr(t, depth-1), FalseVal: b.expr(t, depth-1)}
	case choice == 3 && (t == ir.U32 || t == ir.I32 || t == ir.F32):
		of := pick(b, slices.DeleteFunc(variant.Types(), func(whole ir.Type) bool { return whole.Part() != t }))
		return &ir.Lane{Value: b.expr(of, depth-1), Lane: uint32(b.below(int(of.Words())))}
	case choice == 4 && slices.Contains(b.results, t):
		op, types := b.program.Ops[slices.Index(b.results, t)], []ir.Type(nil)
		for _, param := range op.Params {
			types = append(types, param.Type)
		}
		return &ir.Call{OpID: op.ID, Args: b.exprs(types, depth)}
	case choice == 5 && !b.pure:
		return b.access(t, depth)
	default:
		return b.operator(t, depth)
	}
	return b.literal(t)
}

func (b *builder) operator(t ir.Type, depth int) ir.Expr {
	var forms []*catalog.Info
	for id := range form.Count {
		if info := form.Describe(id); info.Result == t && info.Kind.IsPure() {
			forms = append(forms, info)
		}
	}
	info := forms[rapid.Uint64().Draw(b.T, "form")*0x9E3779B97F4A7C15>>32%uint64(len(forms))]
	return info.Apply(b.exprs(info.Operands, depth)...)
}

func (b *builder) access(t ir.Type, depth int) ir.Expr {
	buffer, axis := pick(b, b.program.Buffers), uint32(b.below(3))
	switch {
	case t == ir.U32 && buffer.Element == t && buffer.Access.AtomicsSince() != "" && axis > 0:
		atomic := &ir.Atomic{Op: pick(b, variant.AtomicOps()), Buffer: buffer.Name, Index: b.expr(t, depth-1), Value: b.expr(t, depth-1)}
		if atomic.Op.Compares() {
			atomic.Expected = b.expr(t, depth-1)
		}
		return atomic
	case buffer.Element.Value() == t:
		return &ir.Load{Buffer: buffer.Name, Index: b.expr(ir.U32, depth-1)}
	case t == ir.U32:
		return pick(b, []ir.Expr{&ir.BufLen{Buffer: buffer.Name}, &ir.InvocationId{Axis: axis}, &ir.LocalId{Axis: axis}, &ir.WorkgroupId{Axis: axis}, &ir.NumWorkgroups{Axis: axis}})
	}
	return b.literal(t)
}

func (b *builder) scope(depth int, inLoop bool) []ir.Stmt {
	defer func(live int) { b.variables = b.variables[:live] }(len(b.variables))
	return b.statements(depth, inLoop)
}

func (b *builder) statements(depth int, inLoop bool) (list []ir.Stmt) {
	for range b.below(4) {
		list = append(list, b.statement(depth, inLoop))
	}
	return list
}

func (b *builder) statement(depth int, inLoop bool) ir.Stmt {
	switch choice, buffer := b.below(9), pick(b, b.program.Buffers); {
	case choice == 1 && len(b.variables) > 0:
		if v := pick(b, b.variables); v.Type != "" {
			return &ir.Assign{Name: v.Name, Value: b.expr(v.Type, 3)}
		}
	case choice == 2 && !b.pure && buffer.Access.Writable() && !buffer.Element.Opaque():
		return &ir.Store{Buffer: buffer.Name, Index: b.expr(ir.U32, 2), Value: b.expr(buffer.Element.Value(), 3)}
	case choice == 3 && depth > 0:
		return &ir.If{Cond: b.condition(2), Then: b.scope(depth-1, inLoop), Otherwise: b.scope(depth-1, inLoop)}
	case choice == 4 && depth > 0:
		return &ir.Block{Body: b.scope(depth-1, inLoop)}
	case choice == 5 && depth > 0:
		loop := &ir.Loop{Var: b.variableName(), From: b.expr(ir.U32, 2), To: b.expr(ir.U32, 2)}
		b.variables = append(b.variables, ir.Param{Name: loop.Var})
		loop.Body = b.scope(depth-1, true)
		b.variables = b.variables[:len(b.variables)-1]
		return loop
	case choice == 6 && inLoop:
		return &ir.Break{}
	case choice == 7 && !b.pure:
		return &ir.Return{}
	}
	v := ir.Param{Name: b.variableName(), Type: b.valueType()}
	let := &ir.Let{Name: v.Name, Value: b.expr(v.Type, 4)}
	b.variables = append(b.variables, v)
	return let
}

func (b *builder) buffer(index int) ir.Buffer {
	buffer := ir.Buffer{Access: pick(b, variant.Accesses()), Element: pick(b, variant.Types()), Name: b.name(func(name string) bool {
		return slices.ContainsFunc(b.program.Buffers, func(other ir.Buffer) bool { return other.Name == name })
	})}
	switch {
	case buffer.Access.Host():
		buffer.Binding = uint32(index + 10*b.below(2))
	case buffer.Access == ir.Constant:
		buffer.Element = pick(b, []ir.Type{ir.U32, ir.I32, ir.U64, ir.F32})
		for range 1 + b.below(10) {
			buffer.Values = append(buffer.Values, b.bits(buffer.Element))
		}
	default:
		buffer.Element, buffer.Count = b.valueType(), uint32(1+b.below(9))
	}
	return buffer
}

func (b *builder) op() {
	op := ir.Op{ID: b.name(func(name string) bool {
		return slices.ContainsFunc(b.program.Ops, func(other ir.Op) bool { return other.ID == name })
	})}
	for range b.below(3) {
		b.variables = append(b.variables, ir.Param{Name: b.variableName(), Type: b.valueType()})
	}
	result := b.valueType()
	op.Params, b.pure = slices.Clone(b.variables), true
	op.Body = b.statements(2, false)
	op.Result = b.expr(result, 3)
	b.program.Ops, b.results, b.variables, b.pure = append(b.program.Ops, op), append(b.results, result), nil, false
}

func TestPrintKeepsRandomPrograms(t *testing.T) {
	for range 20 {
		rapid.Check(t, func(t *rapid.T) {
			b := &builder{T: t}
			b.program.Spec = pick(b, []ir.Version{ir.Latest, "7.03"})
			b.program.WorkgroupSize = [3]uint32{uint32(1 + b.below(3)), uint32(1 + b.below(2)), uint32(1 + b.below(2))}
			for i := range 1 + b.below(6) {
				b.program.Buffers = append(b.program.Buffers, b.buffer(i))
			}
			for range b.below(3) {
				b.op()
			}
			b.program.Entry = slices.Concat(b.statements(3, false), []ir.Stmt{&ir.Barrier{}}, b.statements(3, false))
			roundTrip(t, &b.program)
		})
	}
}

func TestPrintKeepsProgramsAtTheLimits(t *testing.T) {
	one := &ir.LitU32{Value: 1}
	with := func(entry ...ir.Stmt) *ir.Program {
		return &ir.Program{Spec: "1.0", WorkgroupSize: [3]uint32{1, 1, 1}, Entry: entry,
			Buffers: []ir.Buffer{{Name: "a", Access: ir.ReadWrite, Element: ir.U32}}}
	}
	for _, wrap := range []func(ir.Expr) ir.Expr{
		func(e ir.Expr) ir.Expr { return &ir.BinOp{Op: ir.Sub, Left: e, Right: one} },
		func(e ir.Expr) ir.Expr { return &ir.BinOp{Op: ir.Sub, Left: one, Right: e} },
		func(e ir.Expr) ir.Expr { return &ir.UnOp{Op: ir.Negate, Operand: e} },
		func(e ir.Expr) ir.Expr { return &ir.Load{Buffer: "a", Index: e} },
		func(e ir.Expr) ir.Expr { return &ir.Atomic{Op: ir.AtomicAdd, Buffer: "a", Index: e, Value: one} },
		func(e ir.Expr) ir.Expr { return &ir.Call{OpID: "primitive.math.abs", Args: []ir.Expr{e}} },
	} {
		var e ir.Expr = one
		for range limit.ExprDepth - 1 {
			e = wrap(e)
		}
		var s ir.Stmt = &ir.Let{Name: "x", Value: e}
		for range limit.Nesting {
			s = &ir.If{Cond: one, Otherwise: []ir.Stmt{s}}
		}
		roundTrip(t, with(s))
	}
	lets := make([]ir.Stmt, limit.Nodes/2)
	for i := range lets {
		lets[i] = &ir.Let{Name: fmt.Sprint("x", i), Value: one}
	}
	roundTrip(t, with(lets...))
}

func TestPrintRefusesWhatTextCannotHold(t *testing.T) {
	for want, s := range map[string]ir.Stmt{
		"unsupported IR variant `Spawn`": &ir.Unknown{Name: "Spawn"},
		"unsupported IR variant `Pow`":   &ir.Let{Name: "x", Value: &ir.BinOp{Op: "Pow", Left: &ir.LitU32{}, Right: &ir.LitU32{}}},
		"V006":                           &ir.Let{Name: "x", Value: &ir.Var{Name: "y"}},
	} {
		printed, err := text.Print(&ir.Program{Spec: "1.0", WorkgroupSize: [3]uint32{1, 1, 1}, Entry: []ir.Stmt{s}})
		if printed != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %q and %v, want an error with %q", printed, err, want)
		}
	}
}
