package term

import (
	"math"
	"math/big"
	"slices"

	"github.com/isobyte/isobyte/internal/base/word"
	"github.com/isobyte/isobyte/internal/tables/bv"
)

// The float operations read and give the bits of binary32 or binary64 numbers, as their widths say.
// They round to nearest even, and give only the NaN of QuietNaN.
const (
	OpFadd     = Op(bv.Fadd)
	OpFmul     = Op(bv.Fmul)
	OpFsqrt    = Op(bv.Fsqrt)
	OpFfloor   = Op(bv.Ffloor)
	OpFceil    = Op(bv.Fceil)
	OpFtrunc   = Op(bv.Ftrunc)
	OpFnearest = Op(bv.Fnearest)
	OpFeq      = Op(bv.Feq)
	OpFlt      = Op(bv.Flt)
	OpUtof     = Op(bv.Utof)
	OpStof     = Op(bv.Stof)
	// OpFresize goes from either format to the other.
	OpFresize Op = "fresize"

	// These take only binary32.
	OpFdiv = Op(bv.Fdiv)
	OpFfma = Op(bv.Ffma)
	OpFtou = Op(bv.Ftou)
	OpFtos = Op(bv.Ftos)
)

// singleWidths gives the width of each built-in's result in the bit-vector language, which has only binary32.
var singleWidths = map[Op]int{
	OpFadd: 32, OpFmul: 32, OpFdiv: 32, OpFsqrt: 32, OpFfma: 32, OpFfloor: 32, OpFceil: 32, OpFtrunc: 32, OpFnearest: 32,
	OpFeq: Truth, OpFlt: Truth, OpUtof: 32, OpStof: 32, OpFtou: 64, OpFtos: 64,
}

// IsFloat reports whether the operation reads or gives floats.
func (op Op) IsFloat() bool { return singleWidths[op] != 0 || op == OpFresize }

// HasFloats reports whether a term holds a float operation.
func HasFloats(root Term) bool {
	return slices.ContainsFunc(Order(root), func(t Term) bool { return t.Op().IsFloat() })
}

// Float gives a float operation with a result of this width.
func Float(op Op, width int, args ...Term) Term { return build(op, width, args...) }

// FloatConst gives the bits of a number that the format of this width holds.
func FloatConst(width int, value float64) Term {
	if width == 32 {
		return Const(width, uint64(math.Float32bits(float32(value))))
	}
	return Const(width, math.Float64bits(value))
}

const (
	singleNaN = 0x7FC00000
	doubleNaN = 0x7FF8000000000000
)

// QuietNaN gives the one NaN that the operations give at a width.
func QuietNaN(width int) Term {
	if width == 32 {
		return Const(width, singleNaN)
	}
	return Const(width, doubleNaN)
}

// IsNaN is true for every pattern of a NaN.
func IsNaN(x Term) Term { return Not(Float(OpFeq, Truth, x, x)) }

// Settle gives x, with QuietNaN for any NaN.
func Settle(x Term) Term { return Ite(IsNaN(x), QuietNaN(x.Width()), x) }

// AnyNaN gives x, but leaves the pattern of a NaN to a variable, as a processor's arithmetic leaves it open.
func AnyNaN(x, pattern Term) Term {
	return Ite(IsNaN(x), Ite(IsNaN(pattern), pattern, QuietNaN(x.Width())), x)
}

func computeFloat(op Op, width, operandWidth int, args []*big.Int) *big.Int {
	var bits [3]uint64
	for i, arg := range args {
		bits[i] = arg.Uint64()
	}
	var result uint64
	switch {
	case op == OpUtof || op == OpStof:
		result = fromInteger(op, width, bits[0])
	case operandWidth == 64:
		result = computeDouble(op, math.Float64frombits(bits[0]), math.Float64frombits(bits[1]))
	default:
		result = computeSingle(op, uint32(bits[0]), uint32(bits[1]), uint32(bits[2]))
	}
	return new(big.Int).SetUint64(result)
}

func fromInteger(op Op, width int, x uint64) uint64 {
	switch {
	case width == 32 && op == OpUtof:
		return uint64(word.Utof(x))
	case width == 32:
		return uint64(word.Stof(x))
	case op == OpUtof:
		return doubleBits(float64(x))
	}
	return doubleBits(float64(int64(x)))
}

var singleFunctions = map[Op]func(uint32) uint32{
	OpFsqrt: word.Fsqrt, OpFfloor: word.Ffloor, OpFceil: word.Fceil, OpFtrunc: word.Ftrunc, OpFnearest: word.Fnearest,
}

func computeSingle(op Op, x, y, z uint32) uint64 {
	switch op {
	case OpFadd:
		return uint64(word.Fadd(x, y))
	case OpFmul:
		return uint64(word.Fmul(x, y))
	case OpFdiv:
		return uint64(word.Fdiv(x, y))
	case OpFfma:
		return uint64(word.Ffma(x, y, z))
	case OpFeq:
		return uint64(word.Bit(word.Feq(x, y)))
	case OpFlt:
		return uint64(word.Bit(word.Flt(x, y)))
	case OpFtou:
		return word.Ftou(x)
	case OpFtos:
		return word.Ftos(x)
	case OpFresize:
		return doubleBits(float64(math.Float32frombits(x)))
	}
	return uint64(singleFunctions[op](x))
}

var doubleFunctions = map[Op]func(float64) float64{
	OpFsqrt: math.Sqrt, OpFfloor: math.Floor, OpFceil: math.Ceil, OpFtrunc: math.Trunc, OpFnearest: math.RoundToEven,
}

func computeDouble(op Op, x, y float64) uint64 {
	switch op {
	case OpFadd:
		return doubleBits(x + y)
	case OpFmul:
		return doubleBits(x * y)
	case OpFeq:
		return uint64(word.Bit(x == y))
	case OpFlt:
		return uint64(word.Bit(x < y))
	case OpFresize:
		if math.IsNaN(x) {
			return singleNaN
		}
		return uint64(math.Float32bits(float32(x)))
	}
	return doubleBits(doubleFunctions[op](x))
}

func doubleBits(x float64) uint64 {
	if math.IsNaN(x) {
		return doubleNaN
	}
	return math.Float64bits(x)
}
