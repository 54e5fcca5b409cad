package expand

import (
	"fmt"
	"math"

	"github.com/isobyte/isobyte/generated/form"
	"github.com/isobyte/isobyte/generated/variant"
	"github.com/isobyte/isobyte/internal/base/rule"
	"github.com/isobyte/isobyte/internal/language/exact"
	"github.com/isobyte/isobyte/internal/language/spelling"
	"github.com/isobyte/isobyte/internal/language/syntax"
	"github.com/isobyte/isobyte/ir"
)

// twin follows an untyped constant that a reader may take for a u32, with what u32 arithmetic gives.
type twin struct {
	// ofCounter marks what comes from the variable of an unrolled loop, a u32 in any other loop.
	ofCounter bool
	// ofCall marks what comes from the like of `max(4, 8)`. Released programs take that for a u32,
	// as in `x & -max(4, 8)`.
	ofCall bool
	word   uint32
}

func (t twin) exists() bool { return t.ofCounter || t.ofCall }

func isWord(num exact.Int) bool { return num.Within(0, math.MaxUint32) }

// word gives an untyped constant as the u32 that it would be beside a twin.
func (v value) word() (word value, ok bool) {
	if v.twin.exists() {
		return typedValue(uint64(v.twin.word), ir.U32, v.at), true
	}
	return typedValue(v.num.Bits()&math.MaxUint32, ir.U32, v.at), isWord(v.num)
}

// wrapsAsBefore reports whether a constant may stand for its twin where it does not fit. One that
// is too large may not, since wrapping that loses its bits.
func (v value) wrapsAsBefore() bool {
	return v.twin.ofCall && v.num.Within(-1<<32, 0) && !v.num.IsZero()
}

// arithmetic applies an operator to two untyped constants.
func (x *expander) arithmetic(op ir.BinaryOp, left, right value, at syntax.Pos) value {
	symbol := spelling.Binary(op)
	num, ok := exact.Apply(symbol, left.num, right.num)
	if words := left.num.Words() + right.num.Words() + num.Words(); words > 0 {
		x.work(4 + words/4)
	}
	result := untypedValue(num, at)
	result.twin = twinOf(op, left, right)
	switch {
	case !ok && result.twin.ofCall:
		word, _ := result.word()
		return word
	case !ok:
		return x.fail(at, rule.Operands, fmt.Sprintf("the constant %s %s %s has no value of at most %d bits", left.num, symbol, right.num, exact.MaxBits), noValueFix(op, right.num))
	case result.twin.ofCounter && result.twin.word != uint32(num.Bits()):
		// A far shift to the left can only be meant exactly, as in `wide & (1 << i)`.
		if op != ir.Shl {
			x.warnOfCounter(result, at)
		}
		result.twin.ofCounter = false
	}
	return result
}

func twinOf(op ir.BinaryOp, left, right value) twin {
	t := twin{ofCounter: left.twin.ofCounter || right.twin.ofCounter, ofCall: left.twin.ofCall || right.twin.ofCall || op.Symbol() == ""}
	if !t.exists() {
		return twin{}
	}
	leftWord, leftFits := left.word()
	rightWord, rightFits := right.word()
	if !leftFits || !rightFits {
		return twin{}
	}
	t.word = uint32(fold(form.Binary(op, ir.U32), ir.U32, left.at, leftWord, rightWord).bits())
	return t
}

func noValueFix(op ir.BinaryOp, right exact.Int) string {
	switch {
	case right.IsZero():
		return "divide by another number, or by `u32(0)` to get 0 as a run would"
	case spelling.TakesCount(op) && !right.Within(0, exact.MaxBits):
		return fmt.Sprintf("shift by a count from 0 to %d", exact.MaxBits)
	}
	return "keep each step smaller, as by taking a remainder with `%` after each product"
}

func (x *expander) complement(v value, at syntax.Pos) value {
	ones := untypedValue(exact.Of(-1), at)
	ones.twin = v.twin
	ones.twin.word = math.MaxUint32
	return x.arithmetic(ir.BitXor, ones, v, at)
}

func (x *expander) warnOfCounter(v value, at syntax.Pos) {
	if !x.warned[x.pos(at)] {
		x.warn(at, fmt.Sprintf("this gives %s, but %d without `unroll`, where the loop's variable is a u32 that wraps", v.num, v.twin.word),
			"give the variable a type here: `u32(i)` wraps, and `i32(i)` or `u64(i)` has more room")
	}
}

// convertNumber is a written conversion of an untyped constant.
func (x *expander) convertNumber(v value, to ir.Type, at syntax.Pos) value {
	low, high, hasConstants := bounds(to)
	word, _ := v.word()
	switch fits := v.num.Within(low, high); {
	case !hasConstants || isFloat(to):
	case fits && v.twin.ofCounter && to.Words() > 1 && !isWord(v.num):
		x.warnOfCounter(v, at)
	case !fits && v.twin.ofCall && isWord(v.num):
		return x.cast(word, to, at)
	case !fits && v.wrapsAsBefore():
		return x.cast(x.concrete(v), to, at)
	}
	return x.convertUntyped(v, to)
}

// misfit handles an untyped constant that is outside the range of the type that it must take.
func (x *expander) misfit(v value, t ir.Type) value {
	message := fmt.Sprintf("the constant %s does not fit in %s", v.num, spelling.Type(t))
	if t == ir.U32 && v.wrapsAsBefore() {
		x.warn(v.at, fmt.Sprintf("%s, and wraps to %d", message, v.twin.word), "if that is meant, convert before it goes below 0, as in `-u32(max(a, b))`")
		word, _ := v.word()
		return word
	}
	return x.fail(v.at, rule.Mismatch, message, misfitFix(v.num, t))
}

func misfitFix(num exact.Int, t ir.Type) string {
	low, high, _ := bounds(t)
	// The difference of the bounds is a mask of the type's bits.
	lowBits := typedValue(num.Bits()&(high-uint64(low)), t, syntax.Pos{})
	fix := fmt.Sprintf("write %s if its low bits are meant", lowBits.num)
	for _, other := range variant.Types() {
		if low, high, hasConstants := bounds(other); hasConstants && !isFloat(other) && num.Within(low, high) {
			return fix + ", or compute in " + spelling.Type(other) + ", which holds it"
		}
	}
	return fix
}
