package lir_test

import (
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/lir"
	"github.com/isobyte/isobyte/internal/lir/lirtext"
)

const header = "buffer @in ReadOnly Word slot=0\nbuffer @out ReadWrite Word slot=1\n"

func TestVerifierFindsEachKindOfFault(t *testing.T) {
	for body, want := range map[string]string{
		"If true {\n%x = LocalId #0\n}\nStore @out %x 1 9": "operand 1 is not in scope",
		"%k = Loop 0 9 {\n}\nStore @out 0 %k 9":            "operand 2 is not in scope",
		"%v = Let 1\nStore @out %v 1 9":                    "operand 1 is a variable",
		"%x = LocalId #0\nAssign %x 1":                     "operand 1 is no variable",
		"%v = Let 1\nAssign %v true":                       "operand 2 is Bool, not Word",
		"If 1 {\n}":                                        "operand 1 is Word, not Bool",
		"%c = Lt.U32 1 2":                                  "its result is Word, not Bool",
		"%x = Add.U32 1 2:Wide":                            "operand 2 is Wide, not Word",
		"%x = Add.U32 bare 1 2":                            "its form has no guard",
		"%x = Load @out 0":                                 "it has 1 operands, not 2",
		"%x = Load bare @out 0 9":                          "it has 2 operands, not 1",
		"%x = Load 0 9":                                    "its buffer is not declared",
		"Store @in 0 1 9":                                  "it writes a ReadOnly buffer",
		"%x = Atomic.Add.ReadWrite @out 0 1 9":             "not marked atomic",
		"%p:Pair = Pack2 1 2\n%x = Unpack %p #2":           "has no word 2",
		"If true {\nExit\n}":                               "no loop to leave",
		"Forever {\n} else {\nReturn\n}":                   "would never run",
	} {
		var code lir.Code
		if err := lirtext.Parse(header+body, &code); err != nil {
			t.Fatalf("%v\n%s", err, body)
		}
		if fault := code.Verify(); fault == nil || !strings.Contains(fault.Problem, want) {
			t.Errorf("got %+v, want %q, from:\n%s", fault, want, body)
		}
	}
}

func TestBadTextGetsItsLine(t *testing.T) {
	for _, line := range []string{"Frob", "Store @nowhere 0 1", "Store @out %x", "%x:Huge = LocalId", "If true", "If", "}", "%x = Let 1:Pair", "%x = Let 0x100000000"} {
		if err := lirtext.Parse(header+line, &lir.Code{}); err == nil || !strings.HasPrefix(err.Error(), "line 3: ") {
			t.Errorf("%q gave %v", line, err)
		}
	}
}
