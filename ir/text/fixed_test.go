package text_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
)

// fixedFormat is Q16.16 or Q32.32, worked out with exact fractions.
type fixedFormat struct {
	prefix, storage string
	fraction        uint
}

var q16, q32 = fixedFormat{"q16", "i32", 16}, fixedFormat{"q32", "i64", 32}

func (f fixedFormat) greatest() int64 { return math.MaxInt64 >> (64 - 2*f.fraction) }

func (f fixedFormat) value(bits int64) *big.Rat { return big.NewRat(bits, 1<<f.fraction) }

func floorOf(x *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Div(x.Num(), x.Denom())) }

func truncOf(x *big.Rat) *big.Rat { return new(big.Rat).SetInt(new(big.Int).Quo(x.Num(), x.Denom())) }

func negated(x *big.Rat) *big.Rat { return new(big.Rat).Neg(x) }

func nearestEven(x *big.Rat) *big.Rat {
	raised := new(big.Rat).Add(x, big.NewRat(1, 2))
	nearest := floorOf(raised)
	if raised.IsInt() && nearest.Num().Bit(0) == 1 {
		nearest.Sub(nearest, big.NewRat(1, 1))
	}
	return nearest
}

// bits rounds and saturates.
func (f fixedFormat) bits(x *big.Rat) int64 {
	switch n := nearestEven(new(big.Rat).Quo(x, f.value(1))).Num(); {
	case n.Cmp(big.NewInt(f.greatest())) > 0:
		return f.greatest()
	case n.Cmp(big.NewInt(^f.greatest())) < 0:
		return ^f.greatest()
	default:
		return n.Int64()
	}
}

func (f fixedFormat) quotient(a, b int64) int64 {
	if b == 0 {
		return f.bits(new(big.Rat).Mul(big.NewRat(a, 1), big.NewRat(1<<40, 1)))
	}
	return f.bits(new(big.Rat).Quo(f.value(a), f.value(b)))
}

func (f fixedFormat) root(a, _ int64) int64 {
	root, _ := new(big.Float).SetPrec(256).Sqrt(new(big.Float).SetPrec(256).SetRat(f.value(max(a, 0)))).Rat(nil)
	return f.bits(root)
}

func (f fixedFormat) fromFloat(a, _ int64) int64 {
	x := float64(math.Float32frombits(uint32(a)))
	if math.IsNaN(x) {
		return 0
	}
	return f.bits(new(big.Rat).SetFloat64(max(min(x, 1e40), -1e40)))
}

func (f fixedFormat) toFloat(a, _ int64) int64 {
	x, _ := f.value(a).Float32()
	return int64(math.Float32bits(x))
}

type fixedCall struct {
	text string
	want func(a, b int64) int64
}

func (f fixedFormat) calls() []fixedCall {
	unary := func(exact func(*big.Rat) *big.Rat) func(a, b int64) int64 {
		return func(a, _ int64) int64 { return f.bits(exact(f.value(a))) }
	}
	binary := func(exact func(z, x, y *big.Rat) *big.Rat) func(a, b int64) int64 {
		return func(a, b int64) int64 { return f.bits(exact(new(big.Rat), f.value(a), f.value(b))) }
	}
	other := map[fixedFormat]fixedFormat{q16: q32, q32: q16}[f]
	return []fixedCall{
		{"Q_add(a, b)", binary((*big.Rat).Add)},
		{"Q_sub(a, b)", binary((*big.Rat).Sub)},
		{"Q_mul(a, b)", binary((*big.Rat).Mul)},
		{"Q_div(a, b)", f.quotient},
		{"Q_sqrt(a)", f.root},
		{"Q_neg(a)", unary(negated)},
		{"Q_abs(a)", unary(func(x *big.Rat) *big.Rat { return x.Abs(x) })},
		{"Q_floor(a)", unary(floorOf)},
		{"Q_ceil(a)", unary(func(x *big.Rat) *big.Rat { return negated(floorOf(negated(x))) })},
		{"Q_trunc(a)", unary(truncOf)},
		{"Q_round_even(a)", unary(nearestEven)},
		{"Q_from_int(a)", func(a, _ int64) int64 { return f.bits(big.NewRat(a, 1)) }},
		{"Q_to_int(a)", func(a, _ int64) int64 { return a / (1 << f.fraction) }},
		{"Q_from_f32(f32_from_bits(u32(a)))", f.fromFloat},
		{"f32_bits(Q_to_f32(a))", f.toFloat},
		{"fixed." + other.prefix + "_from_" + f.prefix + "(a)", func(a, _ int64) int64 { return other.bits(f.value(a)) }},
	}
}

// pairs gives every two edges, ties among them, and then numbers of every size.
func (f fixedFormat) pairs() (as, bs []int64) {
	one := int64(1) << f.fraction
	var edges []int64
	for _, x := range []int64{
		0, 1, 2, 3, 0x8000, 0x18000, one/2 - 1, one / 2, one - 1, one, 3 * one / 2, 2 * one, 5 * one / 2, f.greatest() / 2, f.greatest() - one/2 + 1, f.greatest(),
		0x7F800000, 0x7FC00000, 0x47000000, 0x4F000000, 0x37C00000, 0x2F000000, // As floats: inf, NaN, 2^15, 2^31, 1.5 * 2^-16, 2^-33.
	} {
		edges = append(edges, x, -x)
	}
	edges = append(edges, ^f.greatest(), -0x800000, -one/2-1)
	for _, a := range edges {
		for _, b := range edges {
			as, bs = append(as, a), append(bs, b)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	sized := func() int64 { return int64(random.Uint64()) >> (64 - 2*f.fraction) >> random.UintN(2*f.fraction) }
	for range 3000 {
		as, bs = append(as, sized()), append(bs, sized())
	}
	return as, bs
}

func TestFixed(t *testing.T) {
	for _, f := range []fixedFormat{q16, q32} {
		var stores strings.Builder
		var want []int64
		as, bs := f.pairs()
		calls := f.calls()
		for k, call := range calls {
			fmt.Fprintf(&stores, "out[%d*len(left)+i] = i64(%s)\n", k, strings.Replace(call.text, "Q_", "fixed."+f.prefix+"_", 1))
			for i := range as {
				want = append(want, call.want(as[i], bs[i]))
			}
		}
		p := kerneltest.Parse(t, fmt.Sprintf(`import "fixed"
			readonly left []i64
			readonly right []i64
			readwrite out []i64
			kernel workgroup_size(64) {
				i := invocation_id.x
				if i >= len(left) { return }
				a, b := %[1]s(left[i]), %[1]s(right[i])
				%s
			}`, f.storage, &stores), nil)
		for _, target := range []string{isobyte.Reference, "c"} {
			device, err := isobyte.Open(t.Context(), target)
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(device.Close)
			kernel, err := device.Compile(t.Context(), p)
			if err != nil {
				t.Fatal(err)
			}
			got := make([]int64, len(want))
			if err := kernel.Run(t.Context(), isobyte.Invocations(len(as)), isobyte.Slice("left", as), isobyte.Slice("right", bs), isobyte.Slice("out", got)); err != nil {
				t.Fatal(err)
			}
			for at := range want {
				if i := at % len(as); got[at] != want[at] {
					t.Fatalf("%s on %s: %s of %d and %d is %d, want %d", f.prefix, target, calls[at/len(as)].text, as[i], bs[i], got[at], want[at])
				}
			}
		}
	}
}
