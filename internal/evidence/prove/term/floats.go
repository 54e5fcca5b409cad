package term

import (
	"math/big"

	"github.com/isobyte/isobyte/internal/base/word"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// floatOp is a float built-in of the bit-vector language, whose Op has the same spelling.
type floatOp struct {
	width   int
	compute func(x, y, z uint64) uint64
}

func unaryFloat(f func(uint32) uint32) floatOp {
	return floatOp{32, func(x, _, _ uint64) uint64 { return uint64(f(uint32(x))) }}
}

func binaryFloat(f func(x, y uint32) uint32) floatOp {
	return floatOp{32, func(x, y, _ uint64) uint64 { return uint64(f(uint32(x), uint32(y))) }}
}

func floatTest(f func(x, y uint32) bool) floatOp {
	return floatOp{Truth, func(x, y, _ uint64) uint64 { return uint64(word.Bit(f(uint32(x), uint32(y)))) }}
}

var floatOps = map[bv.Op]floatOp{
	bv.Fadd: binaryFloat(word.Fadd), bv.Fmul: binaryFloat(word.Fmul), bv.Fdiv: binaryFloat(word.Fdiv),
	bv.Fsqrt: unaryFloat(word.Fsqrt), bv.Ffloor: unaryFloat(word.Ffloor), bv.Fceil: unaryFloat(word.Fceil),
	bv.Ftrunc: unaryFloat(word.Ftrunc), bv.Fnearest: unaryFloat(word.Fnearest),
	bv.Feq: floatTest(word.Feq), bv.Flt: floatTest(word.Flt),
	bv.Ffma: {32, func(x, y, z uint64) uint64 { return uint64(word.Ffma(uint32(x), uint32(y), uint32(z))) }},
	bv.Utof: {32, func(x, _, _ uint64) uint64 { return uint64(word.Utof(x)) }},
	bv.Stof: {32, func(x, _, _ uint64) uint64 { return uint64(word.Stof(x)) }},
	bv.Ftou: {64, func(x, _, _ uint64) uint64 { return word.Ftou(uint32(x)) }},
	bv.Ftos: {64, func(x, _, _ uint64) uint64 { return word.Ftos(uint32(x)) }},
}

// IsFloat reports whether the operation is one of the float built-ins.
func (op Op) IsFloat() bool {
	_, found := floatOps[bv.Op(op)]
	return found
}

func computeFloat(op Op, args []*big.Int) *big.Int {
	var bits [3]uint64
	for i, arg := range args {
		bits[i] = arg.Uint64()
	}
	return new(big.Int).SetUint64(floatOps[bv.Op(op)].compute(bits[0], bits[1], bits[2]))
}
