// Package term holds the symbolic bit-vector values that proofs are about.
//
// Terms are interned, so == says whether two are the same expression. The operations are total and
// unsigned, as in SMT-LIB. The constructors fold constants and do little else: whatever they
// simplify is trusted, not proven.
package term

import (
	"fmt"
	"math/big"
	"unique"
)

// Op is an operation, spelled as in SMT-LIB where that has one.
type Op string

// The operations. A shift's count has its operand's width, and so has the result of a bit count.
const (
	OpConst    Op = "const"
	OpVar      Op = "var"
	OpAdd      Op = "bvadd"
	OpSub      Op = "bvsub"
	OpMul      Op = "bvmul"
	OpDiv      Op = "bvudiv"
	OpRem      Op = "bvurem"
	OpAnd      Op = "bvand"
	OpOr       Op = "bvor"
	OpXor      Op = "bvxor"
	OpNot      Op = "bvnot"
	OpShl      Op = "bvshl"
	OpShr      Op = "bvlshr"
	OpSar      Op = "bvashr"
	OpEq       Op = "="
	OpLess     Op = "bvult"
	OpIte      Op = "ite"
	OpConcat   Op = "concat"
	OpResize   Op = "resize"
	OpPopcount Op = "popcount"
	OpClz      Op = "clz"
	OpCtz      Op = "ctz"
	OpReverse  Op = "reverse"
)

// Truth is the width of a truth value.
const Truth = 1

// Term is an expression. The zero Term is none.
type Term struct{ handle unique.Handle[node] }

type node struct {
	op    Op
	width int
	// text is a variable's name or a constant's bytes.
	text  string
	count int
	args  [3]Term
}

// The truth values.
var (
	False = Const(Truth, 0)
	True  = Const(Truth, 1)
)

// Op gives the operation.
func (t Term) Op() Op { return t.handle.Value().op }

// Width gives the number of bits.
func (t Term) Width() int { return t.handle.Value().width }

// Name gives a variable's name.
func (t Term) Name() string { return t.handle.Value().text }

// Value gives a constant's value, or nil for any other term.
func (t Term) Value() *big.Int {
	if t.Op() != OpConst {
		return nil
	}
	return new(big.Int).SetBytes([]byte(t.handle.Value().text))
}

// Args gives the operands.
func (t Term) Args() []Term {
	n := t.handle.Value()
	return n.args[:n.count]
}

// Var gives the variable with this name.
func Var(name string, width int) Term {
	return Term{unique.Make(node{op: OpVar, width: width, text: name})}
}

// Const gives a constant, wrapped to the width.
func Const(width int, value uint64) Term { return Big(width, new(big.Int).SetUint64(value)) }

// Big is Const for any integer.
func Big(width int, value *big.Int) Term {
	return Term{unique.Make(node{op: OpConst, width: width, text: string(wrap(value, width).Bytes())})}
}

func build(op Op, width int, args ...Term) Term {
	if folded, ok := fold(op, width, args); ok {
		return folded
	}
	n := node{op: op, width: width, count: len(args)}
	copy(n.args[:], args)
	return Term{unique.Make(n)}
}

func fold(op Op, width int, args []Term) (Term, bool) {
	first, last := args[0], args[len(args)-1]
	switch {
	case op == OpEq && first == last:
		return True, true
	case op == OpIte && first == True, op == OpIte && args[1] == last:
		return args[1], true
	case op == OpIte && first == False, op == OpAnd && (first == True || last == False), op == OpOr && (first == False || last == True):
		return last, true
	case op == OpAnd && (last == True || first == False), op == OpOr && (last == False || first == True), op == OpResize && first.Width() == width:
		return first, true
	case op == OpResize && first.Op() == OpResize && first.Width() > first.Args()[0].Width():
		return Resize(first.Args()[0], width), true
	}
	values := make([]*big.Int, len(args))
	for i, arg := range args {
		if values[i] = arg.Value(); values[i] == nil {
			return Term{}, false
		}
	}
	return Big(width, compute(op, width, last.Width(), values)), true
}

// Apply gives an operation whose operands and result have one width.
func Apply(op Op, args ...Term) Term { return build(op, sameWidth(args...), args...) }

func sameWidth(args ...Term) int {
	for _, arg := range args {
		if arg.Width() != args[0].Width() {
			panic(fmt.Sprintf("term: operands of %d and %d bits", args[0].Width(), arg.Width()))
		}
	}
	return args[0].Width()
}

// And gives the bitwise or logical conjunction.
func And(x, y Term) Term { return Apply(OpAnd, x, y) }

// Or gives the bitwise or logical disjunction.
func Or(x, y Term) Term { return Apply(OpOr, x, y) }

// Not gives the bitwise or logical complement.
func Not(x Term) Term { return Apply(OpNot, x) }

// Implies is true unless premise holds and conclusion does not.
func Implies(premise, conclusion Term) Term { return Or(Not(premise), conclusion) }

// Eq is true when x and y are equal.
func Eq(x, y Term) Term {
	sameWidth(x, y)
	return build(OpEq, Truth, x, y)
}

// Less compares as unsigned.
func Less(x, y Term) Term {
	sameWidth(x, y)
	return build(OpLess, Truth, x, y)
}

// Within is true when x is from least to greatest.
func Within(x Term, least, greatest uint64) Term {
	return Not(Or(Less(x, Const(x.Width(), least)), Less(Const(x.Width(), greatest), x)))
}

// Ite gives x when cond holds, else y.
func Ite(cond, x, y Term) Term { return build(OpIte, sameWidth(x, y), cond, x, y) }

// Join puts high above low.
func Join(low, high Term) Term { return build(OpConcat, low.Width()+high.Width(), high, low) }

// Resize truncates x or extends it with zeros. A truth value becomes 1 or 0, and any value but 0 is true.
func Resize(x Term, width int) Term {
	switch {
	case x.Width() == width:
		return x
	case x.Width() == Truth:
		return Ite(x, Const(width, 1), Const(width, 0))
	case width == Truth:
		return Not(Eq(x, Const(x.Width(), 0)))
	}
	return build(OpResize, width, x)
}

// SignExtend is Resize for a signed x.
func SignExtend(x Term, width int) Term {
	if width <= x.Width() {
		return Resize(x, width)
	}
	zero := Const(width-x.Width(), 0)
	return Join(x, Ite(Negative(x), Not(zero), zero))
}

// High gives the upper half.
func High(x Term) Term {
	half := x.Width() / 2
	return Resize(Apply(OpShr, x, Const(x.Width(), uint64(half))), half)
}

// SignBit gives the constant with only the top bit set.
func SignBit(width int) Term { return Big(width, power(width-1)) }

// Negative is true when the top bit is set.
func Negative(x Term) Term { return Not(Less(x, SignBit(x.Width()))) }

// Negate subtracts from 0.
func Negate(x Term) Term { return Apply(OpSub, Const(x.Width(), 0), x) }

// Order lists root and each term under it once, operands first.
func Order(root Term) (order []Term) {
	seen := map[Term]bool{}
	var visit func(Term)
	visit = func(t Term) {
		if seen[t] {
			return
		}
		seen[t] = true
		for _, arg := range t.Args() {
			visit(arg)
		}
		order = append(order, t)
	}
	visit(root)
	return order
}

// Rewrite rebuilds root from the leaves up, passing each rebuilt term through replace.
func Rewrite(root Term, replace func(Term) Term) Term {
	done := map[Term]Term{}
	for _, t := range Order(root) {
		rebuilt := t
		if args := t.Args(); len(args) > 0 {
			for i, arg := range args {
				args[i] = done[arg]
			}
			rebuilt = build(t.Op(), t.Width(), args...)
		}
		done[t] = replace(rebuilt)
	}
	return done[root]
}
