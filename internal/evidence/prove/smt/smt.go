// Package smt decides with z3 whether a claim holds for all values of its variables.
//
// Bit by bit, z3 cannot finish most claims that multiply or divide, so those are first put in weaker
// forms that it can: with division left opaque, and as linear arithmetic on integers. A weaker form
// can prove a claim. Only values that make the claim itself false, when computed here, refute it.
// A claim about floats is likewise first tried with their arithmetic left opaque.
package smt

import (
	"iter"

	"github.com/isobyte/isobyte/internal/evidence/prove/term"
)

// Method says how a claim was proven.
type Method string

// The methods.
const (
	ByFolding  Method = "folding"
	ByBits     Method = "bit-vectors"
	ByLemmas   Method = "opaque division"
	ByIntegers Method = "integers"

	ByOpaqueFloats Method = "opaque floats"
	ByFloats       Method = "floats"
)

// Decision is what became of a claim. With neither a method nor a counterexample, it is undecided.
type Decision struct {
	// Method is set when the claim is proven.
	Method Method
	// Counterexample is not nil when the claim is false.
	Counterexample term.Values
	// Untried says that z3 was not given the claim itself, since it would not have finished.
	Untried bool
}

// samples is how many values are tried before z3 is asked. They find most faults, and with operands
// that are easier to read than a solver's.
const samples = 320

// floatSamples is how many more are tried on a claim about floats.
const floatSamples = 1280

// Refute tries a claim on boundary and random values. It gives the first that make it false, or nil.
func Refute(claim term.Term) term.Values {
	if claim == term.True {
		return nil
	}
	holds, variables := term.Compile(claim), term.Variables(claim)
	all := term.Samples(variables, samples)
	if term.HasFloats(claim) {
		all = append(term.FloatSamples(variables, floatSamples), all...)
	}
	for _, values := range all {
		if holds(values).Sign() == 0 {
			return values
		}
	}
	return nil
}

// Decide proves or refutes a claim, or gives up when the solver's effort is spent.
func (s *Solver) Decide(claim term.Term, lemmas []Lemma) (Decision, error) {
	if claim == term.True {
		return Decision{Method: ByFolding}, nil
	}
	if values := Refute(claim); values != nil {
		return Decision{Counterexample: values}, nil
	}
	untried := !s.Patient && isBeyondZ3(claim)
	forms := attempts(claim, lemmas)
	if term.HasFloats(claim) {
		forms = floatAttempts(claim, !untried)
	}
	for method, q := range forms {
		effort := s.Effort
		if method == ByIntegers {
			effort = max(effort/integerCost, 1)
		}
		result, values, err := s.check(q, effort)
		switch {
		case err != nil:
			return Decision{}, err
		case result == unsat:
			return Decision{Method: method}, nil
		case result == sat && term.Eval(claim, values) == 0:
			return Decision{Counterexample: values}, nil
		}
	}
	return Decision{Untried: untried}, nil
}

// integerCost is about how many steps on bits take as long as one on integers.
const integerCost = 100

// attempts gives the forms of a claim about integers in the order that they are tried.
func attempts(claim term.Term, lemmas []Lemma) iter.Seq2[Method, query] {
	var divides, multiplies bool
	for _, t := range term.Order(claim) {
		divides = divides || isDivision(t)
		multiplies = multiplies || t.Op() == term.OpMul
	}
	var limbs []int
	if divides {
		limbs = []int{64}
	} else if multiplies {
		limbs = []int{32, 16}
	}
	return func(try func(Method, query) bool) {
		if opaque, small := withoutDivision(claim, lemmas); divides && small && !hardProduct(opaque) && !try(ByLemmas, asBits(opaque)) {
			return
		}
		for _, limb := range limbs {
			if !try(ByIntegers, asIntegers(claim, limb)) {
				return
			}
		}
		try(ByBits, asBits(claim))
	}
}

// hardProduct reports whether a claim multiplies two unknowns of more than 32 bits, which is hopeless bit by bit.
func hardProduct(claim term.Term) bool {
	for _, t := range term.Order(claim) {
		if t.Op() == term.OpMul && t.Width() > 32 && t.Args()[0].Value() == nil && t.Args()[1].Value() == nil {
			return true
		}
	}
	return false
}
