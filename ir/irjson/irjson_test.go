package irjson_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/ir"
	"github.com/isobyte/isobyte/ir/irjson"
)

func sample(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name + ".json")
	if err != nil {
		t.Fatal(err)
	}
	return bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
}

func parse(t testing.TB, data []byte) *ir.Program {
	t.Helper()
	p, err := irjson.Parse("k.json", data)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func entry(statements string) string {
	return `{"spec": "1.1", "workgroup_size": [1, 1, 1], "buffers": [], "entry": [` + statements + `]}`
}

func value(expression string) string {
	return entry(`{"Let": {"name": "x", "value": ` + expression + `}}`)
}

func buffers(list string) string { return strings.Replace(entry(""), "[]", "["+list+"]", 1) }

func nest(open, middle, closing string, depth int) string {
	return strings.Repeat(open, depth) + middle + strings.Repeat(closing, depth)
}

func TestSamplesAreWrittenBackUnchanged(t *testing.T) {
	for _, name := range []string{"every", "newer"} {
		got, err := irjson.Format(parse(t, sample(t, name)))
		if diff := cmp.Diff(string(sample(t, name)), string(got)); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
	p := parse(t, sample(t, "every"))
	if err := ir.Validate(p); err != nil {
		t.Error(err)
	}
	if got := p.Entry[0].(*ir.Let).Value.Pos().String(); got != "k.json:15:36" || p.Buffers[3].Values[0] != 1<<31 {
		t.Errorf("got position %s and values %v", got, p.Buffers[3].Values)
	}
}

func TestUnknownVariantsKeepTheirNames(t *testing.T) {
	var names []string
	for _, feature := range ir.Analyze(parse(t, sample(t, "newer"))).Features {
		if feature.Since == "" {
			names = append(names, feature.Name)
		}
	}
	if got := strings.Join(names, " "); got != "Texture Array F128 F8 SubgroupSize Discard While Shuffle LitF128 Cbrt F64 Nand" {
		t.Errorf("got %s", got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	plain := sample(t, "every")
	saved := [][]byte{append([]byte("\uFEFF"), plain...), bytes.ReplaceAll(plain, []byte("\n"), []byte("\r\n")), bytes.TrimSpace(plain)}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		for _, mark := range []unicode.BOMPolicy{unicode.UseBOM, unicode.IgnoreBOM} {
			wide, err := unicode.UTF16(order, mark).NewEncoder().Bytes(saved[1])
			if err != nil {
				t.Fatal(err)
			}
			saved = append(saved, wide)
		}
	}
	for i, data := range saved {
		if diff := cmp.Diff(parse(t, plain), parse(t, data)); diff != "" {
			t.Errorf("variant %d: %s", i, diff)
		}
	}
}

func TestOtherSpellings(t *testing.T) {
	for text, same := range map[string]string{
		value(`{"LitU64": "010"}`):                                                       value(`{"LitU64": "0xA"}`),
		value(`{"\u0056ar": "\ud83d\ude00\/\\u0041"}`):                                   value(`{"Var": "😀/\u005cu0041"}`),
		entry(`{"If": {"then": [], "otherwise": null, "cond": {"LitI32": -0}}}`):         entry(`{"If": {"cond": {"LitI32": 0}, "then": []}}`),
		buffers(`{"values": [-1], "element": "I32", "access": "Constant", "name": "t"}`): buffers(`{"name": "t", "binding": 0, "access": "Constant", "element": "I32", "count": 0, "values": [-1]}`),
	} {
		if diff := cmp.Diff(parse(t, []byte(same)), parse(t, []byte(text)), cmpopts.IgnoreTypes(ir.Pos{})); diff != "" {
			t.Errorf("%s: %s", text, diff)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                                 "k.json:1:1: expected a value, found the end of the file",
		"[]":                               "the program has `[]` where an object belongs",
		"{}":                               "`spec`|`workgroup_size`|`buffers`|`entry`",
		"{\"a\xff":                         "not UTF-8",
		entry("") + "\x00":                 "expected the end of the file",
		entry(`"Return",`):                 "expected a value, found `]`",
		entry(`"Let", {"Return": {}}`):     "`Let` lacks its fields|`Return` has no fields",
		entry(`{}, "", null`):              "has no name|has no name|`null` where a statement belongs",
		entry(`{"Var": "x"}`):              "`Var` is an expression, not a statement",
		entry(`{"New": 1, "New": 2}`):      "second key `New`",
		entry(`{"New": [01]}`):             "expected `,` or `]`",
		entry(`{"New": "\x"}`):             "a valid escape",
		value(`{"Var": "\ud800x"}`):        "half of a surrogate pair",
		value(`{"LitU32": 1.0}`):           "LitU32 is `1.0`, which has a fraction",
		value(`{"LitU32": 4294967296}`):    "`4294967296`, which is out of range",
		value(`{"LitI32": -2147483649}`):   "out of range",
		value(`{"LitBool": 1}`):            "true or false",
		value(`{"LitU64": 1}`):             "a string of decimal digits",
		value(`{"LitU64": "1_0"}`):         "no whole number",
		value(`{"LocalId": {"axis": -1}}`): "`axis` of LocalId is `-1`",
		value(`{"LocalId": {"Axis": 0}}`):  "lacks the field `axis`|unknown field `Axis`. Fix: did you mean `axis`",
		value(`{"BufLen": {"buffer": "a", "b\u0075ffer": "b"}}`):                                 "duplicate key `buffer`",
		value(`{"UnOp": {"op": {"Clz": 1}, "operand": {"LitU32": 1e2}}}`):                        "`Clz` has no fields|exponent",
		buffers(`{"name": "a", "access": "ReadOnly", "element": "U32"}`):                         "lacks the field `binding`",
		buffers(`{"name": "t", "values": [-1, 1, 0.5], "access": "Constant", "element": "U32"}`): "1:83: `values` of buffer `t` is `-1`|`0.5`",
		strings.Replace(entry(""), "1, 1, 1", "1, 1", 1):                                         "has 2 numbers",
	} {
		_, err := irjson.Parse("k.json", []byte(text))
		var faults ir.ErrorList
		parts := strings.Split(want, "|")
		if !errors.As(err, &faults) || len(faults) != len(parts) {
			t.Errorf("%s: want %s, got %v", text, want, err)
			continue
		}
		for i, fault := range faults {
			if !strings.Contains(fault.Error(), parts[i]) || fault.Pos.Line == 0 {
				t.Errorf("%s: want %s, got %v", text, parts[i], fault)
			}
		}
	}
}

func TestDeepestProgram(t *testing.T) {
	call := nest(`{"Call": {"op_id": "primitive.math.abs", "args": [`, `{"LitU32": 1}`, `]}}`, 4095)
	p := parse(t, []byte(entry(nest(`{"If": {"cond": {"LitU32": 1}, "then": [`, `{"Let": {"name": "x", "value": `+call+`}}`, `]}}`, 64))))
	_, err := irjson.Format(p)
	if err := errors.Join(err, ir.Validate(p)); err != nil {
		t.Error(err)
	}
}

func TestLimits(t *testing.T) {
	const many = 1 << 20
	for name, test := range map[string]struct{ text, want string }{
		"file":        {strings.Repeat(" ", 64<<20+1), "V027"},
		"blocks":      {entry(nest(`{"Block": [`, "", "]}", many)), "V018"},
		"expressions": {value(nest(`{"Vector": [`, "", "]}", many)), "V027"},
		"unknown":     {entry(`{"New": ` + nest("[", "", "]", many) + "}"), "V027"},
		"nodes":       {entry(strings.Repeat(`"Return",`, many)), "V019"},
		"values":      {buffers(`{"name": "t", "access": "Constant", "element": "U32", "values": [` + strings.Repeat("0,", many) + "0]}"), "V027"},
		"errors":      {buffers(strings.Repeat(`{},`, many)), "stopped after 10000 errors"},
	} {
		var before, after runtime.MemStats
		data := []byte(test.text)
		runtime.ReadMemStats(&before)
		_, err := irjson.Parse("k.json", data)
		runtime.ReadMemStats(&after)
		if spent := (after.TotalAlloc - before.TotalAlloc) >> 20; err == nil || !strings.Contains(err.Error(), test.want) || spent > 64 {
			t.Errorf("%s: allocated %d MiB, and got %.300v", name, spent, err)
		}
	}
}

func TestFormatRefusesWhatWouldNotReadBack(t *testing.T) {
	sum, block := &ir.BinOp{Op: ir.Add}, &ir.Block{}
	sum.Left, sum.Right, block.Body = sum, sum, []ir.Stmt{block}
	for i, s := range []ir.Stmt{
		nil, (*ir.If)(nil), block, ir.NewLet("x", sum), ir.NewLet("\xff", ir.NewLitU32(1)), ir.NewLet("x", ir.NewCast("", ir.NewLitU32(1))),
		&ir.Unknown{Name: "Return"}, &ir.Unknown{Name: "New", Raw: json.RawMessage(`"New", "Barrier"`)},
	} {
		if data, err := irjson.Format(&ir.Program{Entry: []ir.Stmt{s}}); err == nil {
			t.Errorf("statement %d gave %.300s", i, data)
		}
	}
}

func expressions(depth int) *rapid.Generator[ir.Expr] {
	return rapid.Custom(func(t *rapid.T) ir.Expr {
		name, operand := rapid.String().Draw(t, "name"), func() ir.Expr { return expressions(depth-1).Draw(t, "operand") }
		choices := []func() ir.Expr{
			func() ir.Expr { return ir.NewVar(name) },
			func() ir.Expr { return ir.NewLitU32(rapid.Uint32().Draw(t, "u32")) },
			func() ir.Expr { return ir.NewLitI32(rapid.Int32().Draw(t, "i32")) },
			func() ir.Expr { return ir.NewLitF32(rapid.Float32().Draw(t, "f32")) },
			func() ir.Expr { return ir.NewLitU64(rapid.Uint64().Draw(t, "u64")) },
		}
		if depth > 0 {
			choices = append(choices,
				func() ir.Expr {
					return ir.NewBinOp(rapid.SampledFrom(variant.BinaryOps()).Draw(t, "op"), operand(), operand())
				},
				func() ir.Expr { return ir.NewCast(ir.Type("New"+name), operand()) },
				func() ir.Expr { return ir.NewCall(name, operand(), operand()) },
				func() ir.Expr { return ir.NewAtomic(ir.AtomicOr, name, operand(), operand()) },
			)
		}
		return rapid.SampledFrom(choices).Draw(t, "variant")()
	})
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		operand := func() ir.Expr { return expressions(3).Draw(t, "operand") }
		p := &ir.Program{
			Spec: ir.Version(rapid.String().Draw(t, "spec")), Ops: []ir.Op{{ID: "f", Result: operand()}},
			Buffers: []ir.Buffer{{Access: rapid.SampledFrom(variant.Accesses()).Draw(t, "access"), Element: rapid.SampledFrom(variant.Types()).Draw(t, "type"),
				Binding: rapid.Uint32().Draw(t, "binding"), Count: rapid.Uint32().Draw(t, "count"), Values: []uint64{uint64(rapid.Uint32().Draw(t, "value"))}}},
			Entry: []ir.Stmt{ir.NewLoop("i", operand(), operand(), ir.NewIf(operand(), ir.NewStore("out", operand(), operand())))},
		}
		table := &p.Buffers[0]
		table.Values[0] &= table.Element.Format().Mask()
		if table.Element.Lane() == ir.F32 {
			// There is one NaN.
			table.Values[0] = variant.NewLiteral(ir.F32, table.Values[0], ir.Pos{}).Bits()
		}
		data, err := irjson.Format(p)
		if err != nil || !json.Valid(data) {
			t.Fatalf("%v\n%s", err, data)
		}
		read, err := irjson.Parse("", data)
		if diff := cmp.Diff(p, read, cmpopts.IgnoreTypes(ir.Pos{})); err != nil || diff != "" {
			t.Fatalf("%v\n%s", err, diff)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(sample(f, "every"))
	f.Add(sample(f, "newer"))
	f.Add([]byte(value(`{"Var": "\ud83d\ude00"}`)))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := irjson.Parse("k.json", data)
		if err != nil {
			if plainJSON := json.Valid(data) && len(data) < 10000; !strings.Contains(err.Error(), "Fix: ") || plainJSON && strings.Contains(err.Error(), "Fix: write plain JSON") {
				t.Fatalf("wrongly refused: %v", err)
			}
			return
		}
		ir.Analyze(p)
		written, err := irjson.Format(p)
		if err != nil || len(written) < 10000 && !json.Valid(written) {
			t.Fatalf("%v\n%s", err, written)
		}
		if diff := cmp.Diff(p, parse(t, written), cmpopts.IgnoreTypes(ir.Pos{})); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestExampleOfTheManual(t *testing.T) {
	page, err := os.ReadFile("../../docs/json.md")
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := bytes.Cut(page, []byte("```json"))
	example, _, _ := bytes.Cut(rest, []byte("```"))
	if err := ir.Validate(parse(t, example)); err != nil {
		t.Error(err)
	}
}
