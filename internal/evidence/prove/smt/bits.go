package smt

import (
	"fmt"
	"strings"

	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

// asBits states a claim exactly, in the theory of bit-vectors, with that of floats if it has any.
func asBits(claim term.Term) query {
	var head, body strings.Builder
	names, depth := map[term.Term]string{}, 0
	for _, t := range term.Order(claim) {
		switch t.Op() {
		case term.OpConst:
			names[t] = constant(t)
		case term.OpVar:
			names[t] = symbol(t)
			fmt.Fprintf(&head, "(declare-const %s %s)\n", names[t], sortOf(t))
		default:
			var args []string
			for _, arg := range t.Args() {
				args = append(args, names[arg])
			}
			names[t], depth = fmt.Sprint("t", depth), depth+1
			fmt.Fprintf(&body, "(let ((%s %s))\n", names[t], operation(t, args))
		}
	}
	script := fmt.Sprintf("%s(assert %s(not %s)%s)\n", &head, &body, names[claim], strings.Repeat(")", depth))
	logic := "QF_BV"
	if term.HasFloats(claim) {
		logic = "QF_BVFP"
	}
	return query{logic: logic, script: script, variables: term.Variables(claim)}
}

func sortOf(t term.Term) string {
	if t.Width() == term.Truth {
		return "Bool"
	}
	return fmt.Sprintf("(_ BitVec %d)", t.Width())
}

func constant(t term.Term) string {
	if t.Width() == term.Truth {
		return fmt.Sprint(t == term.True)
	}
	return fmt.Sprintf("(_ bv%s %d)", t.Value(), t.Width())
}

func call(name string, args ...string) string {
	return "(" + name + " " + strings.Join(args, " ") + ")"
}

func operation(t term.Term, args []string) string {
	if t.Op().IsFloat() {
		return floatOperation(t, args)
	}
	x, width := args[0], t.Args()[0].Width()
	switch t.Op() {
	case term.OpAnd, term.OpOr, term.OpXor, term.OpNot:
		if width == term.Truth {
			return call(strings.TrimPrefix(string(t.Op()), "bv"), args...)
		}
	case term.OpResize:
		return resize(x, width, t.Width())
	case term.OpPopcount:
		count, bits := popcount(x, 0, width)
		return resize(count, bits, width)
	case term.OpClz, term.OpCtz:
		return zeros(x, width, t.Op() == term.OpClz)
	case term.OpReverse:
		bits := make([]string, width)
		for i := range bits {
			bits[i] = bit(x, i)
		}
		return call("concat", bits...)
	}
	return call(string(t.Op()), args...)
}

func bit(x string, i int) string { return fmt.Sprintf("((_ extract %d %d) %s)", i, i, x) }

func resize(x string, from, to int) string {
	if to < from {
		return fmt.Sprintf("((_ extract %d 0) %s)", to-1, x)
	}
	return fmt.Sprintf("((_ zero_extend %d) %s)", to-from, x)
}

// popcount adds bits as a tree of ever wider sums, which the usual ways of counting resemble.
func popcount(x string, first, count int) (sum string, width int) {
	if count == 1 {
		return bit(x, first), 1
	}
	low, width := popcount(x, first, count/2)
	high, _ := popcount(x, first+count/2, count/2)
	return call("bvadd", resize(low, width, width+1), resize(high, width, width+1)), width + 1
}

func zeros(x string, width int, leading bool) string {
	result := constant(term.Const(width, uint64(width)))
	for count := width - 1; count >= 0; count-- {
		place := count
		if leading {
			place = width - 1 - count
		}
		result = call("ite", call("=", bit(x, place), "#b1"), constant(term.Const(width, uint64(count))), result)
	}
	return result
}
