package main

import (
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/testkit/skip"
)

// inventedTypes adds a signed 64-bit type, a 16-bit element type, and an atomic on signed words.
const inventedTypes = `types:
  Long: {kind: signed, bits: 64, register: U64, doc: A long signed integer.}
  Short:
    kind: signed
    bits: 16
    register: I32
    doc: A short signed element.
    load: {meaning: "(a&0xFFFF ^ 0x8000) - 0x8000", vectors: [[7, 7], [0x8000, -32768], [0xFFFF, -1]]}
    store: {meaning: a & 0xFFFF, vectors: [[-2, 0xFFFE], [0x12345, 0x2345]]}
binary:
  Add:
    types:
      Long: {like: U64, vectors: [[-5, 3, -2]]}
  Mul:
    types:
      Long: {like: U64}
  Lt:
    types:
      Long:
        meaning: slt(a, b)
        expansion: Lt(join(lo(a), hi(a)^0x80000000), join(lo(b), hi(b)^0x80000000)) != 0
        laws: ["Lt(a, a) == 0"]
        vectors: [[-1, 0, 1], [0, -1, 0], [-4294967296, -4294967295, 1]]
  Shr:
    types:
      Long:
        meaning: sar(a, b & 63)
        expansion: |
          sign := -(hi(a) >> 31)
          shifted := Shr(join(lo(a)^sign, hi(a)^sign), b)
          join(lo(shifted)^sign, hi(shifted)^sign)
        vectors: [[-8, 1, -4], [-8589934592, 33, -1], [8, 65, 4]]
atomics:
  Least:
    doc: Keeps the lesser, with no text on any target.
    types:
      I32:
        meaning: ite(slt(value, old), value, old)
        expansion: Min.I32(old, value)
        vectors: [[5, -3, -3], [-5, 3, -5]]
`

const inventedKernel = `readonly shorts []short
readwrite halves []short
readwrite wide []long
readwrite least []i32
const steps = []short{-300, 2, 32767}

kernel workgroup_size(4) {
	i := invocation_id.x
	x := long(shorts[i]) * 5000000000
	wide[i] = select(x < 0, x >> 1, x + -1)
	halves[i] = shorts[i] + steps[i]
	atomic_least(least[0], shorts[i])
}
`

// inventedTypesRun expects what Go's int64 and int16 give. Neither target's file names the types.
func inventedTypesRun(t tree) {
	for _, entry := range []string{"`Long` | 9.0 | 8 |", "`Short` | 9.0 | 2 | `I32`", "Long, Long → U32", "I32 → Long"} {
		if !strings.Contains(t.read("docs/language.md"), entry) {
			t.Errorf("the language reference lacks %s", entry)
		}
	}
	t.write("long.iso", inventedKernel)
	t.isobyte("fmt long.iso --to json -o long.json", 0, "")
	t.isobyte("fmt long.json --to iso -o printed.iso", 0, "")
	const (
		inputs = " --groups 1 --set shorts=-32768,3,1 --set halves=9,9,9 --zero wide=3 --set least=7 --print wide --print halves --print least --target "
		want   = `wide: -81920000000000 14999999999 4999999999\nhalves: 32468 5 -32768\nleast: -32768\n`
	)
	for _, target := range []string{"reference", "c", "spirv"} {
		for _, file := range []string{"long.iso", "long.json", "printed.iso"} {
			t.isobyte("run "+file+inputs+target, 0, want)
		}
	}
	t.isobyte("run long.iso --groups 1 --set shorts=32768", 1, `from -32768 to 32767`)
	t.Run("evidence", func(sub *testing.T) { inventedTypesGetEvidence(tree{sub, t.root}) })
}

func inventedTypesGetEvidence(t tree) {
	skip.UnlessThorough(t)
	for _, target := range []string{"c", "spirv"} {
		t.isobyte("conform --json --match Long|Short|params.from|Atomic.Least --target "+target, 0,
			`(?s)"Atomic.Least.Workgroup.I32": [1-9].*"Cast.I32.Long": [1-9].*"Encode.Short": [1-9].*"Shr.Long": [1-9]`)
	}
	t.isobyte("prove --root . --target c --json", 0, `(?s)"name": "Shr.Long",[^}]*},\s*"status": "proven"`)
}

func TestTypesThatTheEngineCannotCarry(t *testing.T) {
	const narrow = "load: {meaning: a, vectors: [[1, 1]]}, store: {meaning: a, vectors: [[1, 1]]}"
	for row, want := range map[string]string{
		"kind: unsigned, bits: 128, register: U64":           "has 128 bits",
		"kind: float, bits: 64, register: U64":               "has 64 bits",
		"kind: complex, bits: 64, register: U64":             "has no known kind",
		"kind: signed, bits: 64, register: U32":              "write `register: U64`",
		"kind: unsigned, bits: 64, lanes: 2, register: U64":  "2 or 4 lanes of 32-bit numbers",
		"kind: unsigned, bits: 32, lanes: 3, register: U32":  "2 or 4 lanes of 32-bit numbers",
		"kind: unsigned, bits: 16, register: U32":            "add `load:` and `store:`",
		"kind: signed, bits: 16, register: U32, " + narrow:   "a 32-bit type of its kind",
		"kind: unsigned, bits: 32, register: U32, " + narrow: "remove `load:`",
	} {
		copied := copyTables(t)
		copied.write("spec/9.0/types.yaml", "types:\n  Odd: {doc: Odd., "+row+"}\n")
		err := generateTree(copied.root)
		if err == nil || !strings.HasPrefix(err.Error(), "spec/9.0/types.yaml:2") || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v, want one fault with %s", row, err, want)
		}
	}
}
