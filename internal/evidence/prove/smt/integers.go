package smt

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

// maxProducts keeps a long chain of multiplications from growing without bound.
const maxProducts = 256

// integers states a claim in linear integer arithmetic. Each value becomes a polynomial over atoms:
// the limbs of the variables, and the carries and quotients that wrapping needs. Each product of
// atoms is then an unknown of its own. That forgets facts and adds none, so unsat is still a proof.
type integers struct {
	script strings.Builder
	limb   int
	// greatest bounds each atom and each declared product of atoms. None is below 0.
	greatest map[string]*big.Int
	values   map[term.Term]bounded
	formulas map[term.Term]string
	// floors and divisions keep equal quotients the same atom.
	floors    map[string]poly
	divisions map[[2]term.Term][2]bounded
}

// bounded is a value from 0 to max.
type bounded struct {
	poly
	max *big.Int
}

func asIntegers(claim term.Term, limb int) query {
	e := &integers{
		limb: limb, greatest: map[string]*big.Int{}, values: map[term.Term]bounded{}, formulas: map[term.Term]string{},
		floors: map[string]poly{}, divisions: map[[2]term.Term][2]bounded{},
	}
	for _, t := range term.Order(claim) {
		if t.Width() == term.Truth {
			e.formulas[t] = e.name(t)
		} else if e.values[t] = e.value(t); len(e.values[t].poly) > maxProducts {
			e.values[t] = e.atom(e.values[t].max)
		}
	}
	e.recallOrder(claim)
	e.assert(call("not", e.formulas[claim]))
	return query{logic: "QF_LIA", script: e.script.String(), variables: term.Variables(claim)}
}

func (e *integers) assert(formula string) { fmt.Fprintf(&e.script, "(assert %s)\n", formula) }

func (e *integers) declare(name string, greatest *big.Int) {
	e.greatest[name] = greatest
	fmt.Fprintf(&e.script, "(declare-const |%s| Int)\n(assert (<= 0 |%s| %s))\n", name, name, greatest)
}

func (e *integers) atom(greatest *big.Int) bounded {
	name := fmt.Sprint("n", len(e.greatest))
	e.declare(name, greatest)
	return bounded{poly{name: one}, greatest}
}

func (e *integers) greatestOf(atoms []string) *big.Int {
	product := big.NewInt(1)
	for _, atom := range atoms {
		product.Mul(product, e.greatest[atom])
	}
	return product
}

// text writes a polynomial as a linear sum. An atom that is 0 or 1 multiplies exactly, by a choice.
func (e *integers) text(p poly) string {
	sum := []string{"0", "0"}
	for _, product := range p.products() {
		var flags, factors []string
		for atom := range strings.FieldsSeq(product) {
			if e.greatest[atom].Cmp(one) == 0 {
				flags = append(flags, atom)
			} else {
				factors = append(factors, atom)
			}
		}
		part := numeral(p[product])
		if name := strings.Join(factors, "*"); name != "" {
			if e.greatest[name] == nil {
				e.declare(name, e.greatestOf(factors))
			}
			part = call("*", part, name)
		}
		for _, flag := range flags {
			part = call("ite", call(">", flag, "0"), part, "0")
		}
		sum = append(sum, part)
	}
	return call("+", sum...)
}

func (e *integers) relate(relation string, p, q poly) string {
	return call(relation, e.text(p.minus(q)), "0")
}

// name declares a truth value and ties it to its formula.
func (e *integers) name(t term.Term) string {
	if t.Op() == term.OpConst {
		return constant(t)
	}
	name := fmt.Sprint("p", len(e.formulas))
	if t.Op() == term.OpVar {
		name = symbol(t)
	}
	fmt.Fprintf(&e.script, "(declare-const %s Bool)\n", name)
	if t.Op() != term.OpVar {
		e.assert(call("=", name, e.formula(t)))
	}
	return name
}

func (e *integers) formula(t term.Term) string {
	args := t.Args()
	if args[0].Width() == term.Truth {
		var names []string
		for _, arg := range args {
			names = append(names, e.formulas[arg])
		}
		return operation(t, names)
	}
	x, y := e.values[args[0]].poly, e.values[args[1]].poly
	if t.Op() == term.OpLess {
		return e.relate("<", x, y)
	}
	// Two values of one width are equal when they differ by a multiple of its size.
	if _, rest := x.minus(y).split(power(args[0].Width())); len(rest) == 0 {
		return "true"
	}
	if args[0].Op() == term.OpDiv {
		e.monotone(x.minus(y), e.values[args[0].Args()[1]].poly)
	}
	return e.relate("=", x, y)
}

// monotone recalls how the product of any integer d and a y of 0 or more compares with y.
func (e *integers) monotone(d, y poly) {
	product, zero := d.times(y), poly{}
	e.assert(call("=>", e.relate(">", d, zero), e.relate(">=", product, y)))
	e.assert(call("=>", e.relate("=", d, zero), e.relate("=", product, zero)))
	e.assert(call("=>", e.relate("<", d, zero), e.relate("<=", product.plus(y), zero)))
}

func (e *integers) value(t term.Term) bounded {
	switch t.Op() {
	case term.OpConst:
		return bounded{number(t.Value()), t.Value()}
	case term.OpVar:
		return e.variable(t)
	}
	args, width, zero := t.Args(), t.Width(), new(big.Int)
	last := args[len(args)-1]
	x, y := e.values[args[0]], e.values[last]
	switch t.Op() {
	case term.OpAdd:
		return e.wrap(x.plus(y.poly), zero, new(big.Int).Add(x.max, y.max), width)
	case term.OpSub:
		return e.wrap(x.minus(y.poly), new(big.Int).Neg(y.max), x.max, width)
	case term.OpMul:
		return e.wrap(x.times(y.poly), zero, new(big.Int).Mul(x.max, y.max), width)
	case term.OpDiv:
		return e.divide(args[0], last)[0]
	case term.OpRem:
		return e.divide(args[0], last)[1]
	case term.OpNot:
		return bounded{number(allOnes(width)).minus(x.poly), allOnes(width)}
	case term.OpResize:
		return e.wrap(x.poly, zero, x.max, width)
	case term.OpConcat:
		return bounded{x.scaled(power(last.Width())).plus(y.poly), allOnes(width)}
	case term.OpIte:
		return e.choose(e.formulas[args[0]], e.values[args[1]], y)
	}
	return e.bitwise(t.Op(), width, x, y, last.Value())
}

// bitwise knows constant shifts and masks. Of any other result it knows little but the width.
func (e *integers) bitwise(op term.Op, width int, x, y bounded, right *big.Int) bounded {
	zero := new(big.Int)
	switch short := right != nil && right.Cmp(big.NewInt(int64(width))) < 0; {
	case op == term.OpShl && short:
		factor := power(int(right.Int64()))
		return e.wrap(x.scaled(factor), zero, new(big.Int).Mul(x.max, factor), width)
	case op == term.OpShr && short:
		return bounded{e.floor(x.poly, zero, x.max, int(right.Int64())), new(big.Int).Rsh(x.max, uint(right.Int64()))}
	case op == term.OpAnd && right != nil && right.Cmp(allOnes(right.BitLen())) == 0:
		return e.wrap(x.poly, zero, x.max, right.BitLen())
	}
	result := e.atom(allOnes(width))
	if op == term.OpOr {
		e.assert(call("and", e.relate(">=", result.poly, x.poly), e.relate(">=", result.poly, y.poly), e.relate("<=", result.poly, x.plus(y.poly))))
	}
	return result
}

func (e *integers) variable(t term.Term) bounded {
	sum := poly{}
	for bits := 0; bits < t.Width(); bits += e.limb {
		sum = sum.plus(e.atom(allOnes(min(e.limb, t.Width()-bits))).scaled(power(bits)))
	}
	text := e.text(sum)
	fmt.Fprintf(&e.script, "(define-fun %s () Int %s)\n", symbol(t), text)
	return bounded{sum, allOnes(t.Width())}
}

func (e *integers) choose(cond string, x, y bounded) bounded {
	flag, greatest := e.atom(one), x.max
	e.assert(call("=", cond, e.relate(">", flag.poly, poly{})))
	if y.max.Cmp(greatest) > 0 {
		greatest = y.max
	}
	return bounded{y.plus(flag.times(x.minus(y.poly))), greatest}
}

// wrap gives p, which is from least to greatest, modulo 2^bits.
func (e *integers) wrap(p poly, least, greatest *big.Int, bits int) bounded {
	if least.Sign() >= 0 && greatest.BitLen() <= bits {
		return bounded{p, greatest}
	}
	return bounded{p.minus(e.floor(p, least, greatest, bits).scaled(power(bits))), allOnes(bits)}
}

// floor gives p, which is from least to greatest, divided by 2^bits and rounded down.
func (e *integers) floor(p poly, least, greatest *big.Int, bits int) poly {
	whole, rest := p.split(power(bits))
	low, high := e.boundsOf(rest)
	if span := quotientSpan(least, greatest, bits); span.Cmp(one) <= 0 && span.Cmp(quotientSpan(low, high, bits)) < 0 {
		whole, rest, low, high = poly{}, p, least, greatest
	}
	key := fmt.Sprint(bits, e.text(rest))
	if e.floors[key] == nil {
		quotient := number(new(big.Int).Rsh(low, uint(bits)))
		if span := quotientSpan(low, high, bits); span.Sign() > 0 {
			quotient = quotient.plus(e.atom(span).poly)
			e.assert(call("<=", "0", e.text(rest.minus(quotient.scaled(power(bits)))), allOnes(bits).String()))
		}
		e.floors[key] = quotient
	}
	return whole.plus(e.floors[key])
}

func quotientSpan(least, greatest *big.Int, bits int) *big.Int {
	span := new(big.Int).Rsh(greatest, uint(bits))
	return span.Sub(span, new(big.Int).Rsh(least, uint(bits)))
}

func (e *integers) boundsOf(p poly) (least, greatest *big.Int) {
	least, greatest = new(big.Int), new(big.Int)
	for product, coefficient := range p {
		extreme := e.greatestOf(strings.Fields(product))
		extreme.Mul(extreme, coefficient)
		if product == "" || extreme.Sign() < 0 {
			least.Add(least, extreme)
		}
		if product == "" || extreme.Sign() > 0 {
			greatest.Add(greatest, extreme)
		}
	}
	return least, greatest
}

// divide gives the quotient and the remainder.
func (e *integers) divide(dividend, divisor term.Term) [2]bounded {
	key := [2]term.Term{dividend, divisor}
	if known, ok := e.divisions[key]; ok {
		return known
	}
	x, y, top := e.values[dividend], e.values[divisor], allOnes(dividend.Width())
	quotient := e.atom(top)
	remainder := bounded{x.minus(quotient.times(y.poly)), x.max}
	e.assert(e.relate(">=", remainder.poly, poly{}))
	e.assert(call("ite", e.relate("=", y.poly, poly{}), e.relate("=", quotient.poly, number(top)), e.relate("<", remainder.poly, y.poly)))
	e.monotone(quotient.poly, y.poly)
	e.monotone(y.poly, quotient.poly)
	e.monotone(y.minus(number(one)), quotient.poly)
	e.divisions[key] = [2]bounded{quotient, remainder}
	return e.divisions[key]
}
