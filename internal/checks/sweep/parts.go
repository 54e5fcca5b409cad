package main

import (
	_ "embed"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/isobyte/isobyte"
	"github.com/isobyte/isobyte/internal/testkit/ulp"
	"github.com/isobyte/isobyte/ir"
)

//go:embed kernel.iso
var kernelText string

// part is one operator, cast or function. It has a kernel to itself, so that no other operation
// decides which path it takes.
type part struct {
	name string
	// text gives a u32 from the words a, b and c, or from the floats x, y and z that have those bits.
	text string
	// operands counts those that it reads. One takes every value, and more are drawn from the recipes.
	operands int
	recipes  func() []recipe
	// Either want gives the right result, or function says how near it must be.
	want     func(a, b, c uint32) uint32
	function *ulp.Function
}

func unary(name, text string, want func(a, b, c uint32) uint32) part {
	return part{name: name, text: text, operands: 1, recipes: func() []recipe { return nil }, want: want}
}

func drawn(name, text string, operands int, f family, want func(a, b, c uint32) uint32) part {
	return part{name: name, text: text, operands: operands, recipes: sync.OnceValue(f.recipes), want: want}
}

func operators() []part {
	return []part{
		unary("bits", "f32_bits(x)", func(a, _, _ uint32) uint32 { return bits(float(a)) }),
		unary("negate", "f32_bits(-x)", func(a, _, _ uint32) uint32 { return bits(-float(a)) }),
		unary("abs", "f32_bits(abs(x))", func(a, _, _ uint32) uint32 { return narrow(math.Abs(wide(a))) }),
		unary("sqrt", "f32_bits(sqrt(x))", func(a, _, _ uint32) uint32 { return narrow(math.Sqrt(wide(a))) }),
		unary("floor", "f32_bits(floor(x))", func(a, _, _ uint32) uint32 { return narrow(math.Floor(wide(a))) }),
		unary("ceil", "f32_bits(ceil(x))", func(a, _, _ uint32) uint32 { return narrow(math.Ceil(wide(a))) }),
		unary("trunc", "f32_bits(trunc(x))", func(a, _, _ uint32) uint32 { return narrow(math.Trunc(wide(a))) }),
		unary("round_even", "f32_bits(round_even(x))", func(a, _, _ uint32) uint32 { return narrow(math.RoundToEven(wide(a))) }),
		unary("to_u32", "u32(x)", func(a, _, _ uint32) uint32 { return uint32(min(toUint64(float(a)), math.MaxUint32)) }),
		unary("to_i32", "u32(i32(x))", func(a, _, _ uint32) uint32 { return uint32(toInt32(float(a))) }),
		unary("to_u64_low", "u64(x).x", func(a, _, _ uint32) uint32 { return uint32(toUint64(float(a))) }),
		unary("to_u64_high", "u64(x).y", func(a, _, _ uint32) uint32 { return uint32(toUint64(float(a)) >> 32) }),
		unary("to_bool", "u32(bool(x))", func(a, _, _ uint32) uint32 { return truth(float(a) != 0) }),
		unary("from_bool", "f32_bits(f32(bool(a)))", func(a, _, _ uint32) uint32 { return bits(float32(truth(a != 0))) }),
		unary("from_u32", "f32_bits(f32(a))", func(a, _, _ uint32) uint32 { return bits(float32(a)) }),
		unary("from_i32", "f32_bits(f32(i32(a)))", func(a, _, _ uint32) uint32 { return bits(float32(int32(a))) }),
		drawn("from_u64", "f32_bits(f32(u64(a, b)))", 2, wideIntegers, func(a, b, _ uint32) uint32 { return bits(float32(uint64(b)<<32 | uint64(a))) }),
		drawn("add", "f32_bits(x + y)", 2, sums, func(a, b, _ uint32) uint32 { return bits(float(a) + float(b)) }),
		drawn("sub", "f32_bits(x - y)", 2, sums, func(a, b, _ uint32) uint32 { return bits(float(a) - float(b)) }),
		drawn("mul", "f32_bits(x * y)", 2, products, func(a, b, _ uint32) uint32 { return bits(float(a) * float(b)) }),
		drawn("div", "f32_bits(x / y)", 2, quotients, func(a, b, _ uint32) uint32 { return bits(float(a) / float(b)) }),
		drawn("fma", "f32_bits(fma(x, y, z))", 3, fusions, fused),
		drawn("min", "f32_bits(min(x, y))", 2, sums, func(a, b, _ uint32) uint32 { return bits(min(float(a), float(b))) }),
		drawn("max", "f32_bits(max(x, y))", 2, sums, func(a, b, _ uint32) uint32 { return bits(max(float(a), float(b))) }),
		drawn("copy_sign", "f32_bits(copy_sign(x, y))", 2, sums, func(a, b, _ uint32) uint32 { return bits(float(a&^signBit | bits(float(b))&signBit)) }),
		drawn("eq", "x == y", 2, sums, func(a, b, _ uint32) uint32 { return truth(float(a) == float(b)) }),
		drawn("ne", "x != y", 2, sums, func(a, b, _ uint32) uint32 { return truth(float(a) != float(b)) }),
		drawn("lt", "x < y", 2, sums, func(a, b, _ uint32) uint32 { return truth(float(a) < float(b)) }),
		drawn("le", "x <= y", 2, sums, func(a, b, _ uint32) uint32 { return truth(float(a) <= float(b)) }),
		drawn("gt", "x > y", 2, sums, func(a, b, _ uint32) uint32 { return truth(float(a) > float(b)) }),
		drawn("ge", "x >= y", 2, sums, func(a, b, _ uint32) uint32 { return truth(float(a) >= float(b)) }),
	}
}

func functions() (parts []part) {
	families := map[string]family{"pow": powers, "atan2": angles}
	for _, f := range ulp.Functions {
		text := "f32_bits(" + f.Call() + ")"
		p := unary(f.Name, text, nil)
		if f.Operands > 1 {
			p = drawn(f.Name, text, f.Operands, families[f.Name], nil)
		}
		p.function = &f
		parts = append(parts, p)
	}
	return parts
}

func allParts() []part { return append(operators(), functions()...) }

// pickParts takes the names of parts and of groups.
func pickParts(names []string) (picked []part, err error) {
	choices := map[string][]part{"all": allParts(), "operators": operators(), "math": functions()}
	known := []string{"all", "operators", "math"}
	for _, p := range allParts() {
		choices[p.name] = []part{p}
		known = append(known, p.name)
	}
	for _, name := range names {
		if choices[name] == nil {
			return nil, fmt.Errorf("there is no part %q\nFix: give -parts some of %s", name, strings.Join(known, ","))
		}
		picked = append(picked, choices[name]...)
	}
	return picked, nil
}

// program gives the kernel that keeps each result, or the one that folds them.
func (p part) program(keep bool) (*ir.Program, error) {
	result := "func result(a, b, c u32) u32 {\nx, y, z := f32_from_bits(a), f32_from_bits(b), f32_from_bits(c)\nreturn " + p.text + "\n}\n"
	return isobyte.Parse(p.name+".iso", []byte(kernelText+result),
		isobyte.Define{Name: "DRAWN", Value: strconv.Itoa(int(truth(p.operands > 1)))},
		isobyte.Define{Name: "KEEP", Value: strconv.Itoa(int(truth(keep)))})
}

// fill sets the operands of a block.
func (p part) fill(o *operands, ordinal int) {
	if p.operands == 1 {
		o.count(ordinal)
		return
	}
	o.draw(ordinal, p.recipes()[ordinal%recipeCount])
}

// input spells the operands at one place of a block, as bits.
func (p part) input(o *operands, i int) string {
	var words []string
	for _, word := range []uint32{o.a[i], o.b[i], o.c[i]}[:p.operands] {
		words = append(words, fmt.Sprintf("0x%08X", word))
	}
	return strings.Join(words, ",")
}
