package prove

import (
	"testing"

	"github.com/isobyte/isobyte/internal/evidence/prove/smt"
	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

func TestWrongFloatsAreNotProven(t *testing.T) {
	needZ3(t)
	const ptx, c, floatsC, floats = "spec/targets/ptx.yaml", "spec/targets/c.yaml", "templates/c/floats.c", "spec/1.2/floats.yaml"
	checkEdits(t, []textEdit{
		{"flushing", "ptx", "Add.F32", edit{ptx, "add.rn.f32", "add.rn.ftz.f32"}, Unproven, "no model of `add.rn.ftz.f32`"},
		{"integer literal", "ptx", "Add.F32", edit{ptx, "add.rn.f32 $r, iso_x,", "add.rn.f32 $r, $a,"}, Unproven, `no integer literal.*\$a is a literal`},
		{"dropped NaN", "ptx", "Min.F32", edit{ptx, "selp.b32 $r, 0x7FC00000, iso_x,", "selp.b32 $r, iso_x, iso_x,"}, Failed, `0x7FC00000`},
		{"ordered inequality", "cuda", "Ne.F32", edit{"spec/targets/cuda.yaml", "iso_eq($a, $b) == 0u", "(iso_lt($a, $b) | iso_lt($b, $a)) != 0u"}, Failed, `0x7FC00000`},
		{"asm text", "cuda", "Floor.F32", edit{"templates/cuda/floats.cu", "cvt.rmi", "cvt.rzi"}, Failed, `the text gives`},
		{"asm operands", "cuda", "Sub.F32", edit{"templates/cuda/floats.cu", "sub.rn.f32 %0, %1, %2", "sub.rn.f32 %0, %2, %1"}, Failed, `the text gives`},
		{"pattern of a NaN", "c", "Lt.F32", edit{c, "iso_float($a) < iso_float($b ^ iso_zero)", "iso_float($a) < iso_float($b) || iso_bits(__builtin_fabsf(iso_float($a))) >= 0x80000000u"}, Failed, `the text gives true`},
		{"other zero", "c", "Max.F32", edit{floatsC, "(either & 0x7FFFFFFFu) | (iso_bits(a) & iso_bits(b) & 0x80000000u)", "either"}, Failed, `gives 0x80000000, and the spec 0`},
		{"cast out of range", "c", "Cast.F32.U32", edit{floatsC, "a < 0x4F800000u", "a <= 0x4F800000u"}, Failed, `a = 0x4F800000.*out of range`},
		{"first arm", "c", "Ceil.F32", edit{floatsC, "__builtin_ceilf", "__builtin_truncf"}, Failed, `the text gives`},
		{"last arm, for one input", "c", "Trunc.F32", edit{floatsC, "(f32)(i32)iso_float(a))", "(f32)(i32)iso_float(a)) + (a == 0x41234567u)"}, Failed, `a = 0x41234567`},
		{"one sum in 2^32", "c", "Add.F32", edit{c, "iso_float($a) + iso_float($b))", "iso_float($a) + iso_float($b)) ^ ($a == 0x41234567u)"}, Failed, `a = 0x41234567`},
		{"rounding twice", "go", "Fma.F32", edit{"templates/go/helpers.go.tmpl", "return fusedToOdd(product, float64(c))", "return float32(sum)"}, Failed, `the text gives`},
		{"missing feature", "opencl", "Negate.F32", edit{"spec/targets/opencl.yaml", "  Negate: ${type.zero} - $a", "  Negate: {F32: as_uint(-as_float($a)), other: \"${type.zero} - $a\"}"}, Unproven, `without the feature float32`},
		{"sticky bit", "msl", "Mul.F32", edit{floats, "|bit(left*right != 0)", ""}, Unproven, `the expansion gives`},
		{"hard expansion", "msl", "Sqrt.F32", edit{floats, "# One digit", "# A digit"}, Unproven, `more than z3 can finish`},
	})
}

// Counterexamples and constant folding trust Go's floats, and proofs trust z3's.
func TestFloatEvaluationAgreesWithZ3(t *testing.T) {
	needZ3(t)
	solver := must(smt.Start(t.Context(), DefaultEffort))
	defer solver.Close()
	solver.Patient = true
	for _, width := range []int{32, 64} {
		x, y := term.Var("x", width), term.Var("y", width)
		terms := []term.Term{
			term.Float(term.OpFadd, width, x, y), term.Float(term.OpFmul, width, x, y), term.Float(term.OpFresize, 96-width, x),
			term.Float(term.OpFeq, term.Truth, x, y), term.Float(term.OpFlt, term.Truth, x, y),
		}
		for _, op := range []term.Op{term.OpFsqrt, term.OpFfloor, term.OpFceil, term.OpFtrunc, term.OpFnearest} {
			terms = append(terms, term.Float(op, width, x))
		}
		if width == 32 {
			terms = append(terms, term.Float(term.OpFdiv, 32, x, y), term.Float(term.OpFfma, 32, x, y, x), term.Float(term.OpFtou, 64, x), term.Float(term.OpFtos, 64, x))
		} else {
			terms = append(terms, term.Float(term.OpUtof, 32, x), term.Float(term.OpStof, 32, x), term.Float(term.OpUtof, 64, x), term.Float(term.OpStof, 64, x))
		}
		samples := term.FloatSamples([]term.Term{x, y}, 900)
		for i := 0; i < len(samples); i += 27 {
			values, agree := samples[i], term.True
			for _, computed := range terms {
				agree = term.And(agree, term.Eq(computed, term.Big(computed.Width(), term.Compile(computed)(values))))
			}
			given := term.And(term.Eq(x, term.Const(width, values["x"])), term.Eq(y, term.Const(width, values["y"])))
			if decision := must(solver.Decide(term.Implies(given, agree), nil)); decision.Method == "" {
				t.Fatalf("z3 disagrees at %d bits for %v", width, values)
			}
		}
	}
}
