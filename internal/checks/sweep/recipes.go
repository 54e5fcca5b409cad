package main

import "math/rand/v2"

// The blocks take the recipes in turn. The recorded digests depend on every choice in this file.
const recipeCount = 1 << 14

const (
	bias        = 127
	topExponent = 254
)

// dice uses only the generator's raw words, which no release of Go changes.
type dice struct{ source *rand.PCG }

// between includes both ends.
func (d dice) between(low, high int) int { return low + int(d.source.Uint64()%uint64(high-low+1)) }

func (d dice) oneIn(n int) bool { return d.between(1, n) == 1 }

func pick[T any](d dice, choices ...T) T { return choices[d.between(0, len(choices)-1)] }

// family gives a recipe that is hard for some operators.
type family func(d dice) recipe

// recipes gives a family's table, in which some rows have strays and some special values.
func (f family) recipes() []recipe {
	d := dice{rand.NewPCG(1, 2)}
	table := make([]recipe, recipeCount)
	for i := range table {
		r := f(d)
		switch d.between(0, 15) {
		case 0:
			exponent := r.a.base & (0xFF << 23)
			r.stray = pick(d, exponent, exponent^0xFF<<23, 1<<29)
		case 1:
			r.follow, r.aim = 0, aimNone
			r.a, r.b, r.c = pick(d, r.a, d.special()), pick(d, r.b, d.special()), pick(d, r.c, d.special())
		case 2:
			if d.oneIn(4) {
				zero := field{mask: signBit}
				r = recipe{a: zero, b: pick(d, zero, zero, r.b), c: zero}
			}
		}
		table[i] = r
	}
	return table
}

// special gives zeros, infinities, NaNs or ends of a range, alone or with their neighbours; or any bits at all.
func (d dice) special() field {
	base := pick[uint32](d, 0, 0, 0x7F800000, 0x7F800000, 0x7FC00000, 0x7F7FFFFE, 0x007FFFFE, 0x3F800000)
	return field{pick[uint32](d, signBit, signBit, signBit|3, 1<<32-1), base}
}

// around gives the 2^bits words nearest to one.
func around(word uint32, bits int) field { return field{1<<bits - 1, word - 1<<bits/2} }

// float gives floats of either sign, from an exponent up to 3 above it. Short fractions make ties and
// exact results, and those beside a power of two make carries.
func (d dice) float(exponent int) field {
	short := uint32(fractionBits) &^ (fractionBits >> d.between(0, 22))
	near := around(0, d.between(1, 8))
	f := pick(d, field{mask: fractionBits}, field{mask: fractionBits}, field{mask: short}, near, field{short | 3, 1<<32 - 2})
	f.mask |= signBit | pick[uint32](d, 0, 1, 3)<<23
	f.base += uint32(min(max(exponent, 0), topExponent)) << 23
	return f
}

// exponent gives an ordinary one half of the time, and otherwise one near an end, which it may pass, or any.
func (d dice) exponent() int {
	if d.oneIn(2) {
		return d.between(bias-20, bias+20)
	}
	return pick(d, d.between(-26, 26), d.between(-3, 2), d.between(topExponent-3, topExponent+1), d.between(0, topExponent))
}

// sums have operands that overlap, or that are nearly or exactly of one size.
func sums(d dice) recipe {
	exponent := d.exponent()
	if d.oneIn(4) {
		near := around(0, pick(d, d.between(0, 3), d.between(0, 24)))
		return recipe{a: d.float(exponent), b: field{near.mask | signBit, near.base}, follow: 1<<32 - 1}
	}
	large, small := d.float(exponent), d.float(exponent-pick(d, d.between(0, 3), d.between(0, 28), d.between(22, 27), d.between(0, 100)))
	return pick(d, recipe{a: large, b: small}, recipe{a: small, b: large})
}

// factors gives two exponents for a product's, which are ordinary if that is.
func (d dice) factors(product int) (int, int) {
	first := d.between(max(0, product+bias-topExponent), min(topExponent, product+bias))
	if product >= bias-20 && product <= bias+20 {
		first = d.between(bias-10, bias+10)
	}
	return first, product + bias - first
}

// withFraction keeps the signs and the lowest exponent of f.
func (f field) withFraction(fraction field) field {
	exponent := (f.base + 1<<22) &^ fractionBits
	return field{f.mask&^fractionBits | fraction.mask, exponent + fraction.base}
}

func (d dice) product(exponent int) recipe {
	first, second := d.factors(exponent)
	r := recipe{a: d.float(first), b: d.float(second)}
	if d.oneIn(3) {
		// A tie ends in 1 and 22 zeros, or in 23 zeros if the product is a bit longer.
		r.aim, r.b = aimProduct, r.b.withFraction(around(pick[uint32](d, 1<<22, 1<<23), pick(d, 0, d.between(1, 6))))
		r.a.mask |= fractionBits
	}
	return r
}

func products(d dice) recipe { return d.product(d.exponent()) }

func quotients(d dice) recipe {
	top, inverted := d.factors(d.exponent())
	r := recipe{a: d.float(top), b: d.float(2*bias - inverted)}
	if d.oneIn(3) {
		r.aim, r.a = aimQuotient, r.a.withFraction(around(1<<23, d.between(1, 6)))
		r.b.mask |= fractionBits
	}
	return r
}

// fusions add to a product what cancels it, overlaps it, only breaks its tie, or dwarfs it.
func fusions(d dice) recipe {
	exponent := d.exponent()
	r := d.product(exponent)
	if r.aim == aimNone && d.oneIn(3) {
		r.aim, r.c = aimCancel, around(0, pick(d, d.between(1, 3), d.between(0, 24)))
		return r
	}
	gap := pick(d, d.between(-3, 3), d.between(-28, 28), d.between(-80, -24), d.between(22, 27))
	if r.aim == aimProduct {
		// A float64 would round these sums onto a tie.
		gap = pick(d, gap, d.between(-90, -54), d.between(7, 10))
	}
	r.c = d.float(exponent + gap)
	return r
}

// wideIntegers puts in a and b the words of a u64 that is at a tie, one bit above it, just under it, or anywhere.
func wideIntegers(d dice) recipe {
	top := d.between(24, 63)
	half := uint64(1) << (top - 24)
	kept := 1<<top - 2*half
	lone := half >> d.between(1, 39)
	type choice struct{ mask, base uint64 }
	c := pick(d, choice{kept, half}, choice{kept | lone, half}, choice{kept | lone, (half - 1) &^ lone}, choice{1<<top - 1, 0})
	c.base |= 1 << top
	return recipe{a: field{uint32(c.mask), uint32(c.base)}, b: field{uint32(c.mask >> 32), uint32(c.base >> 32)}}
}

// powers have results of every size. The logarithm's error counts most beside 1, and beside the square
// roots of 2 and 1/2, where its range is cut.
func powers(d dice) recipe {
	closeness := d.between(1, 23)
	exponent := d.between(0, topExponent)
	switch d.between(0, 4) {
	case 0:
		return recipe{a: around(0x3F800000, closeness), b: d.float(bias + 30 - closeness - pick(d, 0, 1, d.between(0, 30)))}
	case 1:
		return recipe{a: around(pick[uint32](d, 0x3F3504F3, 0x3FB504F3), closeness), b: d.float(bias + d.between(3, 8))}
	case 2:
		return recipe{a: field{fractionBits, uint32(exponent) << 23}, b: d.float(bias + d.between(-6, 3))}
	case 3:
		// These are often whole, so that a negative base has a power.
		whole := field{signBit | fractionBits&^(fractionBits>>d.between(0, 5)), uint32(bias+d.between(0, 6)) << 23}
		return recipe{a: d.float(bias + d.between(-4, 4)), b: whole}
	}
	return recipe{a: d.float(d.exponent()), b: d.float(d.exponent())}
}

func angles(d dice) recipe { return pick(d, sums, sums, quotients)(d) }
