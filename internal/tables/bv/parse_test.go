package bv

import (
	"strings"
	"testing"
)

var params = []Param{{"a", Word}, {"w", Wide}}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"1":                                    "32 bits",
		"w + 0x100000000":                      "64 bits",
		"a < 3 && !slt(w, 0)":                  "a truth value",
		"x := a; for range 2 { x = x * x }; x": "32 bits",
		"a + w":                                "found 32 bits where 64 bits is needed",
		"a + 0x100000000":                      "found a constant where 32 bits is needed",
		"b":                                    "`b` is not defined",
		"1.5":                                  "not a 64-bit whole number",
		"ite(a, 1)":                            "does not take 2 operands",
		"a = 1; a":                             "needs a new name",
		"for range 2 { x := a }; x":            "`x` is not defined",
		"for range 2000 {}; a":                 "at most 1024",
		"x := a":                               "not a result",
		"a }; func() { a":                      "expected",
		"":                                     "expected statements",
	} {
		f, err := Parse(text, params, nil)
		var got string
		if err != nil {
			got = err.Error()
		} else {
			got = f.Result.Sort.String()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: want %q, got %q", text, want, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("x := lo(w) &^ a\nfor range 3 { x = Row(x) >> 1 }\nite(x == 0 || w > 7, join(x, a), -w)")
	f.Add("for range 1024 { for range 1024 { for range 1024 {} } }; sar(^a, clz(w))")
	resolve := func(name string, _ *Expr) (Callee, bool) {
		return Callee{Form: "Row.U32", Params: []Sort{Word}, Result: Word}, name == "Row"
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := Parse(text, params, resolve)
		if err != nil {
			return
		}
		parsed.Walk(func(e *Expr) {
			if e.Sort == Untyped || e.Sort == Word && e.Value>>32 != 0 {
				t.Errorf("%q left an ill-typed %s", text, e.Op)
			}
		})
	})
}
