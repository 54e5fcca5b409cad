package bytecode_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/base/bytecode"
)

func opcode(code byte, kinds ...bytecode.Kind) bytecode.Encoding {
	parts := bytecode.Encoding{{Byte: code}}
	for _, kind := range kinds {
		parts = append(parts, bytecode.Part{Kind: kind})
	}
	return parts
}

var grammar = &bytecode.Grammar{Get: "get", Instructions: map[string]bytecode.Encoding{
	"u": opcode(0xA0, bytecode.Unsigned), "s": opcode(0xA1, bytecode.Signed32), "long": opcode(0xA2, bytecode.Signed64),
	"word": opcode(0xA3, bytecode.Bits32), "text": opcode(0xA4, bytecode.String),
	"sized": opcode(0xB0, bytecode.Sized), "counted": opcode(0xB1, bytecode.Counted), "frame": opcode(0xB2, bytecode.Frame),
	"name": {{Kind: bytecode.Symbol}}, "use": opcode(0xB3, bytecode.Index),
	"block": opcode(0xC0, bytecode.Block), "loop": opcode(0xC1, bytecode.Loop), "if": opcode(0xC2, bytecode.Branch),
	"end": opcode(0xCE, bytecode.End), "br": opcode(0xCB, bytecode.Label),
	"get": opcode(0xD0, bytecode.Register), "set": opcode(0xD1, bytecode.Register), "int": opcode(0xE0), "real": opcode(0xE1),
}}

func TestEncodings(t *testing.T) {
	for text, want := range map[string]string{
		"u 127 u 128 u 624485 // a comment":            "a07f a08001 a0e58e26",
		"s 63 s 64 s 0xFFFFFFC0 s 0xFFFFFFBF":          "a13f a1c000 a140 a1bf7f",
		"s 0x80000000 long 0x80000000":                 "a18080808078 a28080808008",
		"long 0x8000000000000000":                      "a2 808080808080808080 7f",
		`word 0x01020304 text "ab"`:                    "a304030201 a4026162",
		"sized { counted { u 1 sized { u 2 u 3 } } }":  "b00a b102 a001 b004 a002a003",
		"sized { " + strings.Repeat("u 0 ", 64) + "}":  "b08001" + strings.Repeat("a000", 64),
		"counted { name x name y } use y use x":        "b102 b301 b300",
		"block a loop b if br a br b end br a end end": "c0 c1 c2 cb02 cb01 ce cb01 ce ce",
		// Parameters come first, and then each type in turn.
		"frame {\n.local real r\n.param real p\n.local int i\nr p i }": "b20b 02 01e0 01e1 d002 d000 d001",
		// b takes the slot of a, which is done with.
		"frame {\n.local int a\nset a a\n.local int b\nset b }": "b209 01 01e0 d100 d000 d100",
		// Here the next pass needs a.
		"frame {\n.local int a\nloop l a\n.local int b\nset b end\n.local int c\nset c }": "b20b 01 02e0 c1 d000 d101 ce d100",
	} {
		code, _, err := grammar.Assemble(text, false)
		if got := fmt.Sprintf("%x", code); err != nil || got != strings.ReplaceAll(want, " ", "") {
			t.Errorf("%q gives %s and %v, want %s", text, got, err, want)
		}
	}
}

func TestTheListingNamesEachSlotsRegisters(t *testing.T) {
	_, listing, err := grammar.Assemble("frame { // one\n  .local int a\n  u 1 set a\n  .local int b\n  set b get b\n}\n", true)
	if want := "frame {\n  .local int a b\n  u 1 set a\n  set b b\n}\n"; err != nil || string(listing) != want {
		t.Errorf("got %q and %v, want %q", listing, err, want)
	}
}

func TestFaultsShowTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"u 1\nu":                          "in `u`: `u` takes 1 operands",
		"s 0x100000000":                   "no number of 32 bits",
		"text ab":                         "no string",
		"frame { x }":                     "`x` is no instruction",
		"frame {\n.local int a a\n}":      "`a` is taken",
		".local int a":                    "stands in a frame",
		"frame { frame { } }":             "within a frame",
		"sized u 1":                       "not followed by `{`",
		"sized { if }":                    "`}` has nothing to end",
		"end":                             "`end` has nothing to end",
		"u 1\nblock a":                    "in `block a`: nothing ends `block`",
		"block a end br a":                "no block around it",
		"use x counted { name x } use x ": "no symbol before it",
	} {
		if _, _, err := grammar.Assemble(text, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
