package main

const (
	signBit      = 1 << 31
	fractionBits = 1<<23 - 1
)

// field draws a word: random bits under mask, plus base.
type field struct{ mask, base uint32 }

// aim names a relation between operands that random bits would almost never have.
type aim uint32

const (
	aimNone aim = iota
	// aimProduct makes the fraction that was drawn for b the low 23 bits of the product a*b.
	aimProduct
	// aimQuotient puts a/b beside a midpoint. The fraction that was drawn for a is the remainder.
	aimQuotient
	// aimCancel adds the leading bits of -a*b to c.
	aimCancel
)

// recipe describes the operands of a block. They are thus of one kind, and a device that tests once
// for many neighbours whether it may take a fast path does take it.
type recipe struct {
	a, b, c field
	// follow selects the bits of a that are added to b.
	follow uint32
	// stray is flipped in one a of 64, which then has to leave its neighbours' path.
	stray uint32
	aim   aim
}

// words gives the layout that kernel.iso reads.
func (r recipe) words() []uint32 {
	return []uint32{r.a.mask, r.a.base, r.b.mask, r.b.base, r.c.mask, r.c.base, r.follow, r.stray, uint32(r.aim)}
}

// operands are the inputs of one block, as bits.
type operands struct{ a, b, c block }

func (o *operands) count(ordinal int) {
	start := firstIndex(ordinal)
	for i := range o.a {
		o.a[i] = start + uint32(i)
	}
}

func (o *operands) draw(ordinal int, r recipe) {
	start := firstIndex(ordinal)
	for i := range o.a {
		index := start + uint32(i)
		one, two := mix(index), mix(index^0x5BD1E995)
		a := one&r.a.mask + r.a.base
		b := two&r.b.mask + r.b.base + a&r.follow
		c := r.c.base
		if r.c.mask != 0 {
			c += mix(index^0xB5297A4D) & r.c.mask
		}
		if r.aim != aimNone {
			a, b, c = r.aim.adjust(a, b, c)
		}
		if (one+two)&63 == 0 {
			a ^= r.stray
		}
		o.a[i], o.b[i], o.c[i] = a, b, c
	}
}

func (kind aim) adjust(a, b, c uint32) (_, _, _ uint32) {
	switch kind {
	case aimProduct:
		a |= 1
		b = b&^fractionBits | b*inverse(mantissa(a))&fractionBits
	case aimQuotient:
		b |= 1
		remainder := uint32(int32((a|1)<<9) >> 9)
		midpoint := remainder*inverse(mantissa(b))&0xFFFFFF | 0x1000000
		top := uint32((uint64(midpoint)*uint64(mantissa(b)) + 1<<23) >> 24)
		a = a&^fractionBits | top>>(top>>24)&fractionBits
	case aimCancel:
		top := uint32(uint64(mantissa(a)) * uint64(mantissa(b)) >> 23)
		carry := top >> 24
		// Adding 129 to the exponent takes away a bias of 127, and flips the sign.
		c += a&^fractionBits + b&^fractionBits + (carry+129)<<23 + top>>carry&fractionBits
	}
	return a, b, c
}

func mantissa(bits uint32) uint32 { return bits&fractionBits | 1<<23 }

// inverse is that modulo 2^32. The first guess has 5 right bits, and each step doubles them.
func inverse(odd uint32) uint32 {
	guess := 3*odd ^ 2
	guess *= 2 - odd*guess
	guess *= 2 - odd*guess
	return guess * (2 - odd*guess)
}
