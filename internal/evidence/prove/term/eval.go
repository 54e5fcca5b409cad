package term

import (
	"math/big"
	"math/rand/v2"
)

// Values gives each variable's value by its name. One that is left out is 0.
type Values map[string]uint64

// Compile gives a function that computes root.
func Compile(root Term) func(Values) *big.Int {
	order, place := Order(root), map[Term]int{}
	operands, constants := make([][]int, len(order)), make([]*big.Int, len(order))
	for i, t := range order {
		place[t], constants[i] = i, t.Value()
		for _, arg := range t.Args() {
			operands[i] = append(operands[i], place[arg])
		}
	}
	return func(values Values) *big.Int {
		results := append([]*big.Int(nil), constants...)
		var args []*big.Int
		for i, t := range order {
			if t.Op() == OpVar {
				results[i] = wrap(new(big.Int).SetUint64(values[t.Name()]), t.Width())
			} else if t.Op() != OpConst {
				args = args[:0]
				last := 0
				for _, last = range operands[i] {
					args = append(args, results[last])
				}
				results[i] = wrap(compute(t.Op(), t.Width(), order[last].Width(), args), t.Width())
			}
		}
		return results[len(order)-1]
	}
}

// Eval computes a term of up to 64 bits.
func Eval(t Term, values Values) uint64 { return Compile(t)(values).Uint64() }

func power(exponent int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(exponent)) }

func wrap(x *big.Int, width int) *big.Int {
	if x.Sign() >= 0 && x.BitLen() <= width {
		return x
	}
	return new(big.Int).Mod(x, power(width))
}

func truth(holds bool) *big.Int {
	if holds {
		return big.NewInt(1)
	}
	return new(big.Int)
}

// compute gives a result that is yet to be wrapped. It changes no operand.
func compute(op Op, width, lastWidth int, args []*big.Int) *big.Int {
	z, x, y := new(big.Int), args[0], args[len(args)-1]
	switch op {
	case OpAdd:
		return z.Add(x, y)
	case OpSub:
		return z.Sub(x, y)
	case OpMul:
		return z.Mul(x, y)
	case OpDiv, OpRem:
		return divide(op, x, y)
	case OpAnd:
		return z.And(x, y)
	case OpOr:
		return z.Or(x, y)
	case OpXor:
		return z.Xor(x, y)
	case OpNot:
		return z.Not(x)
	case OpShl, OpShr, OpSar:
		return shift(op, width, x, y)
	case OpEq:
		return truth(x.Cmp(y) == 0)
	case OpLess:
		return truth(x.Cmp(y) < 0)
	case OpIte:
		return args[2-x.Sign()]
	case OpConcat:
		return z.Add(z.Lsh(x, uint(lastWidth)), y)
	case OpResize:
		return x
	}
	if op.IsFloat() {
		return computeFloat(op, width, lastWidth, args)
	}
	return scan(op, width, x)
}

func divide(op Op, x, y *big.Int) *big.Int {
	quotient, remainder := big.NewInt(-1), x
	if y.Sign() != 0 {
		quotient, remainder = new(big.Int).QuoRem(x, y, new(big.Int))
	}
	if op == OpDiv {
		return quotient
	}
	return remainder
}

func shift(op Op, width int, x, y *big.Int) *big.Int {
	count := uint(width)
	if y.IsUint64() && y.Uint64() < uint64(width) {
		count = uint(y.Uint64())
	}
	if op == OpShl {
		return new(big.Int).Lsh(x, count)
	}
	if op == OpSar && x.Bit(width-1) == 1 {
		x = new(big.Int).Sub(x, power(width))
	}
	return new(big.Int).Rsh(x, count)
}

func scan(op Op, width int, x *big.Int) *big.Int {
	ones, lowest, reversed := 0, width, new(big.Int)
	for i := range x.BitLen() {
		if x.Bit(i) == 1 {
			ones, lowest = ones+1, min(lowest, i)
			reversed.SetBit(reversed, width-1-i, 1)
		}
	}
	switch op {
	case OpPopcount:
		return big.NewInt(int64(ones))
	case OpClz:
		return big.NewInt(int64(width - x.BitLen()))
	case OpCtz:
		return big.NewInt(int64(lowest))
	case OpReverse:
		return reversed
	}
	panic("term: no operation " + op)
}

// Variables lists the variables of a term.
func Variables(root Term) (variables []Term) {
	for _, t := range Order(root) {
		if t.Op() == OpVar {
			variables = append(variables, t)
		}
	}
	return variables
}

// Samples gives count assignments, always the same ones. The first two variables go through every
// pair of boundary values, simplest first. Then come random values of every magnitude.
func Samples(variables []Term, count int) []Values {
	random := rand.New(rand.NewPCG(1, 2))
	samples := make([]Values, count)
	for i := range samples {
		samples[i] = Values{}
		rest := i
		for _, variable := range variables {
			width := variable.Width()
			mask, edges := ^uint64(0)>>(64-width), boundaries(width)
			value := edges[rest%len(edges)]
			if rest /= len(edges); i >= len(edges)*len(edges) && random.IntN(8) > 0 {
				value = (random.Uint64() & mask) >> (random.IntN(2) * random.IntN(width))
			} else if i >= len(edges)*len(edges) {
				value = edges[random.IntN(len(edges))]
			}
			samples[i][variable.Name()] = value & mask
		}
	}
	return samples
}

func boundaries(width int) []uint64 {
	top, half := uint64(1)<<(width-1), uint64(1)<<(width/2)
	return []uint64{1, 0, 2, 7, 31, 32, 33, 63, 64, half - 1, half, top - 1, top, top + 1, ^uint64(1), ^uint64(0)}
}
