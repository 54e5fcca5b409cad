package smt

import (
	"fmt"
	"iter"
	"slices"

	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

// floatAttempts gives the forms of a claim about floats.
func floatAttempts(claim term.Term, exactly bool) iter.Seq2[Method, query] {
	return func(try func(Method, query) bool) {
		// The samples tell at no cost when the weaker form is too weak.
		if opaque := withoutRounding(claim); opaque != claim && Refute(opaque) == nil && !try(ByOpaqueFloats, asBits(opaque)) {
			return
		}
		if exactly {
			try(ByFloats, asBits(claim))
		}
	}
}

// withoutRounding gives a claim that implies this one. In it the result of each float operation but
// a comparison is a variable, of which it is only known that the same operands give the same result.
func withoutRounding(claim term.Term) term.Term {
	var operations []term.Term
	results, consistent := map[term.Term]term.Term{}, term.True
	opaque := term.Rewrite(claim, func(t term.Term) term.Term {
		if !t.Op().IsFloat() || t.Width() == term.Truth {
			return t
		}
		if _, known := results[t]; !known {
			results[t] = term.Var(fmt.Sprint("rounded", len(results)), t.Width())
			for _, other := range operations {
				if other.Op() == t.Op() && other.Width() == t.Width() {
					consistent = term.And(consistent, term.Implies(sameOperands(t, other), term.Eq(results[t], results[other])))
				}
			}
			operations = append(operations, t)
		}
		return results[t]
	})
	if len(operations) == 0 {
		return claim
	}
	return term.Implies(consistent, opaque)
}

// sameOperands is true when two uses of an operation differ at most in the patterns of NaNs.
func sameOperands(x, y term.Term) term.Term {
	same := term.True
	for i, left := range x.Args() {
		right := y.Args()[i]
		if x.Op() != term.OpUtof && x.Op() != term.OpStof {
			left, right = term.Settle(left), term.Settle(right)
		}
		same = term.And(same, term.Eq(left, right))
	}
	return same
}

// isBeyondZ3 reports whether a claim holds a float root, or float arithmetic on two unknowns.
// Bit by bit, z3 does not finish those in seconds.
func isBeyondZ3(claim term.Term) bool {
	for _, t := range term.Order(claim) {
		switch t.Op() {
		case term.OpFsqrt:
			return true
		case term.OpFadd, term.OpFmul, term.OpFdiv, term.OpFfma:
			unknowns := slices.DeleteFunc(slices.Clone(t.Args()), func(arg term.Term) bool { return arg.Op() == term.OpConst })
			if len(slices.Compact(unknowns)) > 1 {
				return true
			}
		}
	}
	return false
}

// toFloat names SMT-LIB's conversion to the format of this width.
func toFloat(name string, width int) string {
	if width == 32 {
		return "(_ " + name + " 8 24)"
	}
	return "(_ " + name + " 11 53)"
}

func asFloat(bits string, width int) string { return call(toFloat("to_fp", width), bits) }

var (
	floatFunctions = map[term.Op]string{term.OpFadd: "fp.add", term.OpFmul: "fp.mul", term.OpFdiv: "fp.div", term.OpFsqrt: "fp.sqrt", term.OpFfma: "fp.fma"}
	wholeRoundings = map[term.Op]string{term.OpFfloor: "RTN", term.OpFceil: "RTP", term.OpFtrunc: "RTZ", term.OpFnearest: "RNE"}
)

// floatOperation states a float operation in SMT-LIB's theory, from bits to bits.
func floatOperation(t term.Term, args []string) string {
	var floats []string
	for i, arg := range t.Args() {
		floats = append(floats, asFloat(args[i], arg.Width()))
	}
	var result string
	switch op := t.Op(); op {
	case term.OpFeq:
		return call("fp.eq", floats...)
	case term.OpFlt:
		return call("fp.lt", floats...)
	case term.OpFtou:
		return saturating(floats[0], "fp.to_ubv", 0, 0x1p64, 0)
	case term.OpFtos:
		return saturating(floats[0], "fp.to_sbv", -0x1p63, 0x1p63, 1<<63)
	case term.OpUtof:
		result = call(toFloat("to_fp_unsigned", t.Width()), "RNE", args[0])
	case term.OpStof:
		result = call(toFloat("to_fp", t.Width()), "RNE", args[0])
	case term.OpFresize:
		result = call(toFloat("to_fp", t.Width()), "RNE", floats[0])
	case term.OpFfloor, term.OpFceil, term.OpFtrunc, term.OpFnearest:
		result = call("fp.roundToIntegral", wholeRoundings[op], floats[0])
	default:
		result = call(floatFunctions[op]+" RNE", floats...)
	}
	return fmt.Sprintf("(let ((f %s)) (ite (fp.isNaN f) %s (fp.to_ieee_bv f)))", result, constant(term.QuietNaN(t.Width())))
}

// saturating keeps a conversion to 64 bits inside the range where SMT-LIB defines it.
func saturating(x, conversion string, least, beyond float64, leastBits uint64) string {
	number := func(value float64) string { return asFloat(constant(term.FloatConst(32, value)), 32) }
	integer := func(bits uint64) string { return constant(term.Const(64, bits)) }
	return call("ite", call("fp.isNaN", x), integer(0),
		call("ite", call("fp.leq", x, number(least)), integer(leastBits),
			call("ite", call("fp.geq", x, number(beyond)), integer(^leastBits),
				call("(_ "+conversion+" 64)", "RTZ", x))))
}
