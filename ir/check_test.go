package ir_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/isobyte/isobyte/ir"
)

var (
	one     = ir.NewLitU32(1)
	minus   = ir.NewLitI32(-1)
	yes     = ir.NewLitBool(true)
	lid     = ir.NewLocalId(0)
	barrier = ir.NewBarrier()
	stop    = ir.NewReturn()
	x, n    = ir.NewVar("x"), ir.NewVar("n")
)

func program(entry ...ir.Stmt) *ir.Program {
	return &ir.Program{Spec: "1.1", WorkgroupSize: [3]uint32{4, 1, 1}, Entry: entry, Buffers: []ir.Buffer{
		{Name: "in", Access: ir.ReadOnly, Element: ir.U32},
		{Name: "out", Access: ir.ReadWrite, Element: ir.U32, Binding: 1},
		{Name: "signed", Access: ir.ReadWrite, Element: ir.I32, Binding: 2},
		{Name: "raw", Access: ir.ReadWrite, Element: ir.Bytes, Binding: 3},
		{Name: "tile", Access: ir.Workgroup, Element: ir.U32, Count: 1},
		{Name: "flags", Access: ir.Workgroup, Element: ir.Bool, Count: 4},
	}}
}

func value(e ir.Expr) *ir.Program { return program(ir.NewLet("v", e)) }

func old(p *ir.Program) *ir.Program { p.Spec = "1.0"; return p }

func sized(x, y, z uint32) *ir.Program {
	p := program()
	p.WorkgroupSize = [3]uint32{x, y, z}
	return p
}

func with(p *ir.Program, buffers ...ir.Buffer) *ir.Program {
	p.Buffers = append(p.Buffers, buffers...)
	return p
}

func withOps(p *ir.Program, ops ...ir.Op) *ir.Program { p.Ops = ops; return p }

func array(access ir.Access, element ir.Type, count uint32) ir.Buffer {
	return ir.Buffer{Name: "array", Access: access, Element: element, Count: count}
}

func table(element ir.Type, values ...uint64) ir.Buffer {
	return ir.Buffer{Name: "table", Access: ir.Constant, Element: element, Values: values}
}

func hosted(count int) (buffers []ir.Buffer) {
	for i := range count {
		buffers = append(buffers, ir.Buffer{Name: fmt.Sprint(i), Access: ir.Uniform, Element: ir.U32, Binding: uint32(899 - i)})
	}
	return buffers
}

func blocks(depth int, body ...ir.Stmt) []ir.Stmt {
	for range depth {
		body = []ir.Stmt{ir.NewBlock(body...)}
	}
	return body
}

func tower(height int, grow func(ir.Expr) ir.Expr) ir.Expr {
	var e ir.Expr = one
	for range height - 1 {
		e = grow(e)
	}
	return e
}

func negate(e ir.Expr) ir.Expr { return ir.NewUnOp(ir.Negate, e) }
func double(e ir.Expr) ir.Expr { return ir.NewBinOp(ir.Add, e, e) }

// chain calls the first of some ops, each of which wraps a call of the next.
func chain(length int, wrap func(ir.Expr) ir.Expr) *ir.Program {
	p := value(ir.NewCall("f0"))
	for i := range length {
		p.Ops = append(p.Ops, ir.Op{ID: fmt.Sprint("f", i), Result: wrap(ir.NewCall(fmt.Sprint("f", i+1)))})
	}
	p.Ops[length-1].Result = one
	return p
}

func loop(to ir.Expr, body ...ir.Stmt) ir.Stmt { return ir.NewLoop("i", one, to, body...) }

func expectCodes(t *testing.T, p *ir.Program, want string) {
	t.Helper()
	var got []string
	faults := ir.Analyze(p).Errors
	for _, fault := range faults {
		got = append(got, string(fault.Code))
		if fault.Fix == "" || strings.ContainsAny(fault.Error(), "\n\x1b") {
			t.Errorf("badly worded: %q", fault)
		}
	}
	if strings.Join(got, " ") != want {
		t.Errorf("want [%s], got:\n%.2000s", want, faults)
	}
}

func TestRules(t *testing.T) {
	add := func(buffer string) ir.Expr { return ir.NewAtomic(ir.AtomicAdd, buffer, one, one) }
	f := func(result ir.Expr, body ...ir.Stmt) ir.Op {
		return ir.Op{ID: "f", Params: []ir.Param{{Name: "x", Type: ir.U32}}, Body: body, Result: result}
	}
	for name, test := range map[string]struct {
		p    *ir.Program
		want string
	}{
		"empty":                      {program(), ""},
		"nil program":                {nil, "V026"},
		"zero program":               {&ir.Program{}, "V026 V003 V003 V003"},
		"newer spec":                 {&ir.Program{Spec: "7.0", WorkgroupSize: [3]uint32{1, 1, 1}}, ""},
		"buffer twice":               {with(program(), ir.Buffer{Name: "in", Access: ir.Uniform, Element: ir.U32, Binding: 1}), "V001 V002"},
		"no buffer":                  {value(double(ir.NewBufLen("a\n\x1b"))), "V004 V004"},
		"store to input":             {program(ir.NewStore("in", one, one)), "V005"},
		"store to table":             {with(program(ir.NewStore("table", one, one)), table(ir.U32, 1)), "V005"},
		"own initializer":            {program(ir.NewLet("x", x)), "V006"},
		"scope ended":                {program(ir.NewBlock(ir.NewLet("x", one)), ir.NewAssign("x", one)), "V006"},
		"siblings":                   {program(&ir.If{Cond: yes, Then: []ir.Stmt{ir.NewLet("x", one)}, Otherwise: []ir.Stmt{ir.NewLet("x", yes)}}), ""},
		"variable named as buffer":   {program(ir.NewLet("in", one)), ""},
		"axis":                       {value(ir.NewNumWorkgroups(3)), "V007"},
		"shadowing":                  {program(ir.NewLet("i", one), loop(one)), "V008"},
		"shadowing hides no type":    {program(ir.NewLet("x", one), ir.NewLet("x", yes), ir.NewStore("out", x, x)), "V008"},
		"atomic on input":            {value(add("in")), "V009"},
		"atomic on private":          {with(value(add("array")), array(ir.Private, ir.U32, 1)), "V009"},
		"loop variable":              {program(loop(one, ir.NewAssign("i", lid), barrier)), "V011"},
		"cast":                       {value(ir.NewCast(ir.Vec4U32, ir.NewLitU64(1))), "V012"},
		"bytes":                      {program(ir.NewStore("raw", ir.NewLoad("raw", ir.NewBufLen("raw")), add("raw"))), "V013 V013 V013"},
		"atomic on U64":              {with(value(add("array")), array(ir.Workgroup, ir.U64, 1)), "V014"},
		"later atomic on I32":        {value(add("signed")), "V028"},
		"bounds":                     {program(ir.NewLoop("i", minus, yes)), "V015 V015"},
		"no op":                      {value(ir.NewCall("Add.U32", one, one)), "V016"},
		"op twice":                   {withOps(program(), f(x), f(x)), "V016"},
		"reserved prefix":            {withOps(program(), ir.Op{ID: "primitive.mine", Result: one}), "V016"},
		"unused recursion":           {withOps(program(), f(ir.NewCall("f", x))), "V017"},
		"32 calls":                   {chain(32, negate), ""},
		"33 calls":                   {chain(33, negate), "V017"},
		"30000 calls":                {chain(30000, negate), "V017"},
		"64 blocks":                  {program(blocks(64)...), ""},
		"65 blocks":                  {program(blocks(65)...), "V018"},
		"64 blocks inlined":          {withOps(program(blocks(30, ir.NewLet("v", ir.NewCall("f", one)))...), f(x, blocks(34)...)), ""},
		"65 blocks inlined":          {withOps(program(blocks(31, ir.NewLet("v", ir.NewCall("f", one)))...), f(x, blocks(34)...)), "V018"},
		"100000 nodes":               {program(slices.Repeat([]ir.Stmt{stop}, 100000)...), ""},
		"100001 nodes":               {program(slices.Repeat([]ir.Stmt{stop}, 100001)...), "V019"},
		"too many errors":            {program(slices.Repeat([]ir.Stmt{ir.NewBreak()}, 20000)...), strings.Repeat("V026 ", 10000) + "V027"},
		"shared tree":                {value(tower(200, double)), "V019"},
		"impure":                     {withOps(program(), f(lid, stop, barrier, ir.NewStore("out", x, ir.NewBufLen("in")))), "V020 V020 V020 V020 V020"},
		"op sees no caller":          {withOps(program(), ir.Op{ID: "g", Body: []ir.Stmt{ir.NewLet("n", one)}, Result: ir.NewCall("f", n)}, f(n)), "V006"},
		"operands":                   {value(ir.NewBinOp(ir.Add, one, minus)), "V021"},
		"count is U32":               {value(ir.NewBinOp(ir.Shl, minus, minus)), "V021"},
		"no cascade":                 {program(ir.NewLet("x", negate(yes)), ir.NewStore("signed", x, double(x)), ir.NewIf(x)), "V021"},
		"conditions":                 {program(ir.NewIf(ir.NewSelect(minus, minus, minus))), "V022 V022"},
		"cast to bytes":              {value(ir.NewCast(ir.Bytes, one)), "V023"},
		"empty workgroup buffer":     {with(program(), array(ir.Workgroup, ir.U32, 0)), "V024"},
		"atomic on workgroup Bool":   {old(value(add("flags"))), "V025 V014"},
		"types":                      {program(ir.NewLet("x", one), ir.NewAssign("x", yes), ir.NewStore("out", minus, yes)), "V026 V026 V026"},
		"arms":                       {value(ir.NewSelect(one, one, yes)), "V026"},
		"arguments":                  {value(ir.NewCall("primitive.math.neg", ir.NewCall("primitive.math.add", one))), "V026 V026"},
		"expected":                   {value(&ir.Atomic{Op: ir.AtomicOr, Buffer: "out", Index: one, Expected: one, Value: ir.NewAtomic(ir.AtomicCompareExchange, "out", one, one)}), "V026 V026"},
		"stray break":                {withOps(program(loop(ir.NewCall("f", one))), f(x, ir.NewBreak())), "V026"},
		"lanes":                      {value(ir.NewVector(ir.NewLane(one, 0), ir.NewLane(ir.NewLitU64(1), 2), yes)), "V026 V026 V026 V026"},
		"names":                      {program(ir.NewLet("", one), ir.NewLet("\xff", one)), "V026 V026"},
		"nil nodes":                  {program(nil, (*ir.Let)(nil), ir.NewLet("x", &ir.UnOp{Operand: (*ir.Var)(nil)})), "V026 V026 V026 V026"},
		"table of Bool":              {with(program(), table(ir.Bool, 1)), "V026"},
		"table value":                {with(program(), table(ir.I32, 1<<32)), "V026"},
		"largest workgroup":          {sized(4, 4, 64), ""},
		"workgroup":                  {sized(1025, 1, 1), "V027"},
		"workgroup z":                {sized(1, 1, 65), "V027"},
		"workgroup wraps":            {sized(1<<31, 1<<31, 4), "V027"},
		"28 buffers":                 {with(program(), hosted(24)...), ""},
		"29 buffers":                 {with(program(), hosted(25)...), "V027"},
		"binding":                    {with(program(), ir.Buffer{Name: "b", Access: ir.Uniform, Element: ir.U32, Binding: 900}), "V027"},
		"4096 deep":                  {value(tower(4096, negate)), ""},
		"4097 deep":                  {value(tower(4097, negate)), "V027"},
		"doubling calls":             {chain(32, double), "V027"},
		"all workgroup memory":       {with(program(barrier), array(ir.Workgroup, ir.U32, 8184)), ""},
		"rounded workgroup memory":   {with(program(), array(ir.Workgroup, ir.U32, 8185)), "V027"},
		"room for the return flag":   {with(program(barrier, stop), array(ir.Workgroup, ir.U32, 8176)), ""},
		"no room for the flag":       {with(program(barrier, stop), array(ir.Workgroup, ir.U32, 8177)), "V027"},
		"memory wraps":               {with(program(), array(ir.Workgroup, ir.Vec4U32, 1<<28)), "V027"},
		"private memory":             {with(program(), array(ir.Private, ir.U64, 513)), "V027"},
		"all constant memory":        {with(program(), table(ir.U64, slices.Repeat([]uint64{math.MaxUint64}, 2048)...)), ""},
		"constant memory":            {with(program(), table(ir.U32, make([]uint64, 4097)...)), "V027"},
		"later type":                 {old(value(double(minus))), "V028"},
		"later operator":             {old(value(ir.NewBinOp(ir.Min, minus, minus))), "V028"},
		"later atomic":               {old(value(add("tile"))), "V028"},
		"later statement":            {old(program(ir.NewBreak())), "V028"},
		"later access":               {old(with(value(ir.NewLoad("array", one)), array(ir.Private, ir.U32, 0))), "V028"},
		"allowed by no spec, in 1.0": {old(value(ir.NewBinOp(ir.Add, minus, one))), "V021"},
	} {
		t.Run(name, func(t *testing.T) { expectCodes(t, test.p, test.want) })
	}
}

func TestBarrierPlacement(t *testing.T) {
	count, bump := ir.NewLet("n", one), ir.NewAssign("n", double(n))
	inner := func(to ir.Expr, body ...ir.Stmt) ir.Stmt { return ir.NewLoop("j", one, to, body...) }
	for name, test := range map[string]struct {
		entry []ir.Stmt
		want  string
	}{
		"uniform sources":          {[]ir.Stmt{ir.NewIf(ir.NewLoad("in", ir.NewWorkgroupId(0)), loop(ir.NewBufLen("out"), barrier))}, ""},
		"local id":                 {[]ir.Stmt{ir.NewIf(lid, ir.NewBlock(loop(one, barrier)))}, "V010"},
		"index":                    {[]ir.Stmt{loop(ir.NewLoad("in", ir.NewInvocationId(0)), barrier)}, "V010"},
		"writable load":            {[]ir.Stmt{loop(ir.NewLoad("tile", one), barrier)}, "V010"},
		"atomic":                   {[]ir.Stmt{loop(ir.NewAtomic(ir.AtomicOr, "out", one, one), barrier)}, "V010"},
		"argument":                 {[]ir.Stmt{loop(ir.NewCall("primitive.math.abs", lid), barrier)}, "V010"},
		"spoiled afterwards":       {[]ir.Stmt{count, ir.NewLet("x", n), loop(x, barrier), ir.NewAssign("n", lid)}, "V010"},
		"assigned under condition": {[]ir.Stmt{count, ir.NewIf(lid, bump), loop(n, barrier)}, "V010"},
		"declaration, not name":    {[]ir.Stmt{ir.NewBlock(ir.NewLet("n", lid)), count, loop(n, barrier)}, ""},
		"early return":             {[]ir.Stmt{count, ir.NewIf(lid, stop), bump, loop(n, barrier)}, ""},
		"return among barriers":    {[]ir.Stmt{count, loop(n, ir.NewIf(lid, stop), bump, barrier)}, ""},
		"return in plain loop":     {[]ir.Stmt{count, loop(one, bump, inner(one, ir.NewIf(lid, stop))), loop(n, barrier)}, "V010"},
		"return under bound":       {[]ir.Stmt{count, loop(one, bump, inner(lid, stop)), loop(n, barrier)}, "V010"},
		"uniform return in loop":   {[]ir.Stmt{count, loop(one, bump, ir.NewIf(n, stop)), loop(n, barrier)}, ""},
		"break":                    {[]ir.Stmt{loop(one, barrier, ir.NewIf(lid, ir.NewBreak()))}, "V010"},
		"uniform break":            {[]ir.Stmt{loop(one, barrier, ir.NewIf(ir.NewVar("i"), ir.NewBreak()))}, ""},
		"break of inner loop":      {[]ir.Stmt{loop(one, barrier, inner(one, ir.NewIf(lid, ir.NewBreak())))}, ""},
	} {
		t.Run(name, func(t *testing.T) { expectCodes(t, program(test.entry...), test.want) })
	}
}

func TestTreesThatHoldThemselves(t *testing.T) {
	sum, block := &ir.BinOp{Op: ir.Add}, &ir.Block{}
	sum.Left, sum.Right, block.Body = sum, sum, []ir.Stmt{block}
	expectCodes(t, value(sum), "V027 V019")
	expectCodes(t, program(block), "V018")
}

func TestFeaturesAndClaims(t *testing.T) {
	p := program(ir.NewIf(ir.NewLitBool(false), ir.NewLet("x", double(double(minus))), ir.NewLet("n", ir.NewAtomic(ir.AtomicOr, "tile", one, one))))
	p.Ops = []ir.Op{{ID: "unused", Result: ir.NewBinOp(ir.Min, one, one)}}
	want := []ir.Feature{{Name: "Min", Since: "1.1"}, {Name: "Add.I32", Since: "1.1"}, {Name: "Atomic.Workgroup", Since: "1.1"}}
	if diff := cmp.Diff(want, ir.Analyze(p).Features); diff != "" {
		t.Error(diff)
	}
	if err := ir.Analyze(p).Accept(p, "t", "1.1"); err != nil {
		t.Error(err)
	}
	const rejection = "lowering t: unsupported IR variant `Min`. Fix: implement this variant or do not claim support for spec 1.1."
	if err := ir.Analyze(p).Accept(p, "t", "1.0"); err == nil || err.Error() != rejection {
		t.Errorf("got %v", err)
	}
}

func TestUnknownVariantsComeFirst(t *testing.T) {
	for _, p := range []*ir.Program{
		program(&ir.Unknown{Name: "New"}, ir.NewAssign("x", one)), value(&ir.Unknown{Name: "New"}),
		value(ir.NewBinOp("New", x, one)), value(ir.NewUnOp("New", one)), value(ir.NewCast("New", one)),
		value(ir.NewAtomic("New", "out", one, one)), with(program(), array("New", ir.U32, 1)), with(program(), array(ir.Private, "New", 1)),
		withOps(program(), ir.Op{ID: "f", Params: []ir.Param{{Name: "x", Type: "New"}}, Result: x}),
	} {
		var unsupported *ir.UnsupportedError
		if err := ir.Analyze(p).Accept(p, "t", ir.Latest); !errors.As(err, &unsupported) || unsupported.Variant != "New" {
			t.Errorf("Accept gave %v", err)
		}
		if err := ir.Validate(p); err == nil || !strings.Contains(err.Error(), "`New`") {
			t.Errorf("Validate gave %v", err)
		}
	}
}

func TestErrorsWithoutLinesHavePaths(t *testing.T) {
	const want = "V004: entry[1].then[0]: buffer `outt` is not declared. Fix: did you mean `out`? If not, declare it."
	if err := ir.Validate(program(stop, ir.NewIf(yes, ir.NewStore("outt", one, one)))); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func BenchmarkAnalyze(b *testing.B) {
	p := program(ir.NewLet("x", lid))
	for i := range 1000 {
		p.Entry = append(p.Entry, ir.NewLet(fmt.Sprint("v", i), double(double(x))))
	}
	b.ReportAllocs()
	for b.Loop() {
		ir.Analyze(p)
	}
}
