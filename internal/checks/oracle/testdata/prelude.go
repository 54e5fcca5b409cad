// The Go side of the oracle: what the text form has and Go lacks, and a main that runs programs.
package main

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
	"os"
	"reflect"
	"unsafe"
)

type (
	u32     = uint32
	i32     = int32
	i64     = int64
	u64     = uint64
	f32     = float32
	vec2f32 struct{ x, y f32 }
	vec2u32 struct{ x, y u32 }
	vec4u32 struct{ x, y, z, w u32 }
	vec2i32 struct{ x, y i32 }
	vec4i32 struct{ x, y, z, w i32 }
	number  interface{ integer | f32 }
	integer interface{ u32 | i32 | u64 | i64 }
)

var (
	seed    u32
	in, out [8]u32
	wide    [8]u64
	scratch [8]vec2u32
	reals   [8]f32
	noted   u32
	// watched holds the bytes of a program's buffer of structs, at its start and at its end.
	watched [2][]byte
)

// main reads for each run a program's number and its inputs, and writes what it leaves.
func main() {
	input, output := bufio.NewReader(os.Stdin), bufio.NewWriter(os.Stdout)
	for {
		var run struct {
			Program, Seed u32
			In            [8]u32
		}
		if binary.Read(input, binary.LittleEndian, &run) != nil {
			break
		}
		seed, in, out, wide, scratch, noted = run.Seed, run.In, [8]u32{}, [8]u64{}, [8]vec2u32{}, 0
		clear(reals[:])
		programs[run.Program]()
		for _, result := range []any{u32(len(watched[0])), watched[0], noted, out, wide, watched[1]} {
			must(binary.Write(output, binary.LittleEndian, result))
		}
	}
	must(output.Flush())
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func note(n u32) { noted = bits.RotateLeft32(noted, 5)*2654435761 + n }

func read[T any](place *T) T { return *place }

func fresh[T any](value T) *T { return &value }

// typed hides from the compiler that a value is a constant.
func typed[T any](value T) T { return value }

func choose[T any](cond bool, yes, no T) T {
	if cond {
		return yes
	}
	return no
}

func truth(cond bool) u32 { return choose[u32](cond, 1, 0) }

func allOf(a, b u32) bool { return a != 0 && b != 0 }

func span(from, to, step u32) (values []u32) {
	for i := u64(from); i < u64(to); i += u64(step) {
		values = append(values, u32(i))
	}
	return values
}

func quotient[T integer](a, b T) T {
	if b == 0 {
		return 0
	}
	return a / b
}

func remainder[T integer](a, b T) T {
	if b == 0 {
		return 0
	}
	return a % b
}

func width[T integer](a T) u32 { return 8 * u32(unsafe.Sizeof(a)) }

func shiftLeft[T integer](a T, n u32) T { return a << (n % width(a)) }

func shiftRight[T integer](a T, n u32) T { return a >> (n % width(a)) }

func rotateLeft[T u32 | u64](a T, n u32) T { return a<<(n%width(a)) | a>>(width(a)-n%width(a)) }

func byteSwap[T u32 | u64](a T) T { return T(bits.ReverseBytes64(u64(a)) >> (64 - width(a))) }

func distance(a, b u32) u32 { return max(a, b) - min(a, b) }

func popcount(a u32) u32 { return u32(bits.OnesCount32(a)) }

func joined(low, high u32) u64 { return u64(high)<<32 | u64(low) }

func byteAt(words *[8]u32, i u32) u32 { return words[i/4] >> (i % 4 * 8) & 0xFF }

func fill_vec2u32(n u32) vec2u32 { return vec2u32{n, n} }

func fill_vec4u32(n u32) vec4u32 { return vec4u32{n, n, n, n} }

func (a vec2u32) zip(b vec2u32, f func(a, b u32) u32) vec2u32 {
	return vec2u32{f(a.x, b.x), f(a.y, b.y)}
}

func (a vec4u32) zip(b vec4u32, f func(a, b u32) u32) vec4u32 {
	return vec4u32{f(a.x, b.x), f(a.y, b.y), f(a.z, b.z), f(a.w, b.w)}
}

func atomic_exchange[T integer](cell *T, n T) (old T) {
	old, *cell = *cell, n
	return old
}

func atomic_add[T integer](cell *T, n T) T { return atomic_exchange(cell, *cell+n) }

func atomic_xor[T integer](cell *T, n T) T { return atomic_exchange(cell, *cell^n) }

func atomic_max(cell *u32, n u32) u32 { return atomic_exchange(cell, max(*cell, n)) }

func f32_bits(x f32) u32 { return choose(x != x, 0x7FC00000, math.Float32bits(x)) }

func f32_from_bits(n u32) f32 { return math.Float32frombits(n) }

// through rounds twice, which is harmless for a square root: a float64 has over twice the digits.
func through(f func(float64) float64, x f32) f32 { return f32(f(float64(x))) }

func copySign(x, sign f32) f32 { return f32_from_bits(f32_bits(x)&^(1<<31) | f32_bits(sign)&(1<<31)) }

// fused rounds the exact sum, since rounding math.FMA's result again could differ.
func fused(a, b, c f32) f32 {
	near := math.FMA(float64(a), float64(b), float64(c))
	if near == 0 || math.IsNaN(near) || math.IsInf(near, 0) {
		return f32(near)
	}
	product := big.NewFloat(float64(a) * float64(b))
	rounded, _ := new(big.Float).SetPrec(1000).Add(product, big.NewFloat(float64(c))).Float32()
	return rounded
}

// held converts as the spec does, where Go leaves the result open outside the type's range.
func held[T integer](x f32, least, greatest T) T {
	switch {
	case x != x:
		return 0
	case float64(x) <= float64(least):
		return least
	case float64(x) >= float64(greatest):
		return greatest
	}
	return T(x)
}

func held_u32(x f32) u32 { return held[u32](x, 0, math.MaxUint32) }

func held_i64(x f32) i64 { return held[i64](x, math.MinInt64, math.MaxInt64) }
func held_i32(x f32) i32 { return held[i32](x, math.MinInt32, math.MaxInt32) }

func held_u64(x f32) u64 { return held[u64](x, 0, math.MaxUint64) }

func fill_vec2f32(x f32) vec2f32 { return vec2f32{x, x} }

func (a vec2u32) floats() vec2f32 { return vec2f32{f32(a.x), f32(a.y)} }

func (a vec2f32) zip(b vec2f32, f func(a, b f32) f32) vec2f32 {
	return vec2f32{f(a.x, b.x), f(a.y, b.y)}
}

func fill_vec2i32(n i32) vec2i32 { return vec2i32{n, n} }

func fill_vec4i32(n i32) vec4i32 { return vec4i32{n, n, n, n} }

func (a vec2u32) signed() vec2i32 { return vec2i32{i32(a.x), i32(a.y)} }

func (a vec2i32) zip(b vec2i32, f func(a, b i32) i32) vec2i32 {
	return vec2i32{f(a.x, b.x), f(a.y, b.y)}
}

func (a vec4i32) zip(b vec4i32, f func(a, b i32) i32) vec4i32 {
	return vec4i32{f(a.x, b.x), f(a.y, b.y), f(a.z, b.z), f(a.w, b.w)}
}

func lesser[T number](a, b T) T { return min(a, b) }

func greater[T number](a, b T) T { return max(a, b) }

func clamp[T number](x, low, high T) T { return min(max(x, low), high) }

// magnitude subtracts from 0, which makes -0 positive too.
func magnitude[T number](x T) T { return choose(x <= 0, 0-x, x) }

func dotBytes[T u32 | i32](a, b T) (sum T) {
	for shift := 0; shift < 32; shift += 8 {
		sum += (a << shift >> 24) * (b << shift >> 24)
	}
	return sum
}

func evaluate[A, B any](A, B) {}

// These give what a load finds after a store to a narrow element.

func to_u8(n u32) u32   { return u32(uint8(n)) }
func to_u16(n u32) u32  { return u32(uint16(n)) }
func to_i8(n i32) i32   { return i32(int8(n)) }
func to_i16(n i32) i32  { return i32(int16(n)) }
func to_f16(x f32) f32  { return rounded(x, 11, -24, 65504) }
func to_bf16(x f32) f32 { return rounded(x, 8, -133, 0x1.FEp127) }

// rounded keeps some digits, of which the last is worth at least 2 to the power least.
func rounded(x f32, digits, least int, greatest float64) f32 {
	_, exponent := math.Frexp(float64(x))
	unit := math.Ldexp(1, max(exponent-digits, least))
	near := math.RoundToEven(float64(x)/unit) * unit
	if math.Abs(near) > greatest {
		near = math.Copysign(math.Inf(1), near)
	}
	return f32(near)
}

// watch records a buffer of structs now, and again when its result is called.
func watch[T any](cells *T) func() {
	watched[0] = laidOut(cells)
	return func() { watched[1] = laidOut(cells) }
}

// laidOut puts each number where Go has it. Go may copy padding, so that gets a mark in place of its bytes.
func laidOut[T any](cells *T) []byte {
	whole := reflect.ValueOf(cells).Elem()
	data := bytes.Repeat([]byte{0xA5}, int(whole.Type().Size()))
	var put func(v reflect.Value)
	put = func(v reflect.Value) {
		var bits u64
		switch {
		case v.Kind() == reflect.Struct:
			for i := range v.NumField() {
				put(v.Field(i))
			}
			return
		case v.Kind() == reflect.Array:
			for i := range v.Len() {
				put(v.Index(i))
			}
			return
		case v.CanFloat():
			bits = u64(f32_bits(f32(v.Float())))
		case v.CanInt():
			bits = u64(v.Int())
		default:
			bits = v.Uint()
		}
		copy(data[v.UnsafeAddr()-whole.UnsafeAddr():], binary.LittleEndian.AppendUint64(nil, bits)[:v.Type().Size()])
	}
	put(whole)
	return data
}
