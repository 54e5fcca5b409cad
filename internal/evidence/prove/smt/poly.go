package smt

import (
	"maps"
	"math/big"
	"slices"
	"strings"
)

// poly is a polynomial over integers. It maps each product of atoms, written as their sorted names
// with spaces between, to a coefficient that is not 0. The empty product is 1.
type poly map[string]*big.Int

var one = big.NewInt(1)

func power(exponent int) *big.Int { return new(big.Int).Lsh(one, uint(exponent)) }

func allOnes(width int) *big.Int { return new(big.Int).Sub(power(width), one) }

func number(value *big.Int) poly {
	p := poly{}
	p.accumulate("", value)
	return p
}

func (p poly) accumulate(product string, coefficient *big.Int) {
	if sum, ok := p[product]; ok {
		coefficient = new(big.Int).Add(sum, coefficient)
	}
	if p[product] = coefficient; coefficient.Sign() == 0 {
		delete(p, product)
	}
}

func (p poly) plus(q poly) poly {
	sum := maps.Clone(p)
	for product, coefficient := range q {
		sum.accumulate(product, coefficient)
	}
	return sum
}

func (p poly) minus(q poly) poly { return p.plus(q.scaled(big.NewInt(-1))) }

func (p poly) scaled(factor *big.Int) poly { return p.times(number(factor)) }

func (p poly) times(q poly) poly {
	result := poly{}
	for left, m := range p {
		for right, n := range q {
			atoms := strings.Fields(left + " " + right)
			slices.Sort(atoms)
			result.accumulate(strings.Join(atoms, " "), new(big.Int).Mul(m, n))
		}
	}
	return result
}

// split gives whole and rest, such that p is whole*divisor + rest.
func (p poly) split(divisor *big.Int) (whole, rest poly) {
	whole, rest = poly{}, poly{}
	for product, coefficient := range p {
		quotient, remainder := new(big.Int).QuoRem(coefficient, divisor, new(big.Int))
		whole.accumulate(product, quotient)
		rest.accumulate(product, remainder)
	}
	return whole, rest
}

func (p poly) products() []string { return slices.Sorted(maps.Keys(p)) }

func numeral(value *big.Int) string {
	if value.Sign() < 0 {
		return call("-", new(big.Int).Neg(value).String())
	}
	return value.String()
}
