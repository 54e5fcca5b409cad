package examples

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/internal/testkit/pipelinetest"
	"github.com/isobyte/isobyte/internal/testkit/skip"
)

// These tests cover the parts of the device-wide library that no example shows.

func raw[T any](t *testing.T, values ...T) []byte {
	t.Helper()
	data, err := binary.Append(nil, binary.LittleEndian, values)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func made[T any](count int, each func(noise uint64) T) []T {
	values := make([]T, count)
	for i, noise := range kerneltest.Unpack[uint64](kerneltest.Noise(8 * count)) {
		values[i] = each(noise)
	}
	return values
}

// sortsPairs sorts in place. Each value is its key's first position, which shows that the sort is stable.
func sortsPairs[K any](t *testing.T, element string, keys []K, compare func(a, b K) int) {
	t.Run(element, func(t *testing.T) {
		p := pipelinetest.Parse(t, "import \"sort\"\nreadwrite keys []"+element+"\nreadwrite values []u64\npipeline { sort.pairs(keys, values, keys, values) }")
		positions := make([]uint64, len(keys))
		for i := range positions {
			positions[i] = uint64(i)
		}
		order := slices.SortedStableFunc(slices.Values(positions), func(a, b uint64) int { return compare(keys[a], keys[b]) })
		want := make([]K, len(keys))
		for i, position := range order {
			want[i] = keys[position]
		}
		pipelinetest.OnHost(t, p, func(t *testing.T, on pipelinetest.Subject) {
			gotKeys, gotValues := raw(t, keys...), raw(t, positions...)
			on.Run(t, gotKeys, gotValues)
			kerneltest.Equal(t, "keys", gotKeys, raw(t, want...))
			kerneltest.Equal(t, "values", gotValues, raw(t, order...))
		})
	})
}

func TestSortPairs(t *testing.T) {
	const count, fewBits = 5700, 0x8101_0101_8101_0101
	nan, negativeZero := math.Float32frombits(0x7FC00000), math.Float32frombits(1<<31)
	special := []float32{nan, 0, negativeZero, float32(math.Inf(1)), float32(math.Inf(-1)), 1e-45, -1e-45}
	sortsPairs(t, "f32", append(made(count, func(n uint64) float32 { return float32(int8(n)) / 3 }), append(special, special...)...), func(a, b float32) int {
		rank := func(x float32) float64 { return cmp.Or(float64(x), math.Copysign(1e-300, float64(x))) }
		// Reversed twice, so that NaN comes last.
		return -cmp.Compare(-rank(a), -rank(b))
	})
	sortsPairs(t, "i64", made(count, func(n uint64) int64 { return int64(n & fewBits) }), cmp.Compare)
	if !skip.Thorough() {
		return
	}
	sortsPairs(t, "u64", made(count, func(n uint64) uint64 { return n & fewBits }), cmp.Compare)
	sortsPairs(t, "i32", made(count, func(n uint64) int32 { return int32(n & fewBits) }), cmp.Compare)
}

// The tiles before the first that is taken never post their sums, as if their workgroups stood still.
func TestSinglePassDoesTheWorkOfMissingTiles(t *testing.T) {
	const missing, tile = 2, 7680
	p := pipelinetest.Parse(t, `
import "scan"
import "select"

readonly data []u32
readwrite sums []u32
readwrite kept []u32
readwrite count []u32

func is_large(word u32) u32 { return word & 0x80000000 }

kernel skip(taken []u32) workgroup_size(1) { taken[0] = 2 }

pipeline {
	temporary taken [1]u32
	temporary posts [8]u32
	skip(taken) groups(1)
	scan.single_pass(data, sums, taken, posts, 0) groups(2)
	clear(posts)
	skip(taken) groups(1)
	select.single_pass(data, kept, count, taken, posts, is_large, 15) groups(2)
}`)
	data := kerneltest.Unpack[uint32](kerneltest.Noise(4 * 4 * tile))
	large := func(words []uint32) []uint32 {
		return slices.DeleteFunc(slices.Clone(words), func(word uint32) bool { return word < 1<<31 })
	}
	pipelinetest.OnHost(t, p, func(t *testing.T, on pipelinetest.Subject) {
		sums, kept := make([]byte, 4*len(data)), make([]byte, 4*len(large(data)))
		on.Run(t, kerneltest.Pack(data...), sums, kept, make([]byte, 4))
		kerneltest.Equal(t, "sums", sums[4*missing*tile:], kerneltest.Pack(summed(data)[missing*tile:]...))
		kerneltest.Equal(t, "kept", kept[4*len(large(data[:missing*tile])):], kerneltest.Pack(large(data[missing*tile:])...))
	})
}

// A line composes with another in only one order, so this shows that a scan keeps the order of its terms.
type line struct{ Times, Plus uint32 }

func TestScansReductionsAndCounts(t *testing.T) {
	p := pipelinetest.Parse(t, `
import "histogram"
import "reduce"
import "scan"
import "select"

type Line struct { times, plus u32 }

readonly words []i32
readwrite before []i32
readwrite lines []Line
readwrite total []i64
readwrite least []i32
readwrite counts []u32
readwrite few []i32
readwrite kept []u32

func then(a, b Line) Line { return Line{a.times*b.times, a.plus*b.times + b.plus} }
func bin(word i32) u32 { return u32(word) % 5000 }
func is_odd(word i32) bool { return bool(word & 1) }

pipeline {
	scan.exclusive(before, before)
	scan.with(lines, lines, then)
	reduce.sum(words, total)
	reduce.min(words, least)
	histogram.count(words, counts, bin)
	select.where(words, few, kept, is_odd)
}`)
	pipelinetest.OnHost(t, p, func(t *testing.T, on pipelinetest.Subject) {
		for _, count := range []int{0, 1, 255, 2049, 13_001} {
			words := made(count, func(n uint64) int32 { return int32(n>>33) + 1 })
			lines := made(count, func(n uint64) line { return line{uint32(n) | 1, uint32(n >> 32)} })
			got := [][]byte{raw(t, words...), raw(t, words...), raw(t, lines...), raw(t, int64(9)), raw(t, int32(9)), kerneltest.Noise(4 * 4500), raw[int32](t, 9, 9), raw(t, uint32(9))}
			on.Run(t, got...)

			before, total, least, counts, odd := make([]int32, count), int64(0), int32(0), make([]uint32, 5000), []int32{}
			for i, word := range words {
				before[i], total, least = int32(total), total+int64(word), min(cmp.Or(least, word), word)
				counts[uint32(word)%5000]++
				if word&1 != 0 {
					odd = append(odd, word)
				}
				if i > 0 {
					lines[i] = line{lines[i-1].Times * lines[i].Times, lines[i-1].Plus*lines[i].Times + lines[i].Plus}
				}
			}
			want := [][]byte{raw(t, words...), raw(t, before...), raw(t, lines...), raw(t, total), raw(t, least), raw(t, counts[:4500]...), raw(t, append(odd, 9, 9)[:2]...), raw(t, uint32(len(odd)))}
			for i, b := range p.Buffers {
				kerneltest.Equal(t, fmt.Sprint(b.Name, " of ", count), got[i], want[i])
			}
		}
	})
}

// An f16 holds only even numbers above 2048, and 300 is 44 as a byte, so narrowing any partial result shows.
func TestOnlyResultsAreNarrowed(t *testing.T) {
	p := pipelinetest.Parse(t, `
import "reduce"
import "scan"

readonly words []u32
readwrite most []u8
readwrite halves []f16
readwrite total []f16

pipeline {
	reduce.max(words, most)
	reduce.sum(halves, total)
	scan.inclusive(halves, halves)
}`)
	// f16's bits for 1 and 2048. From 2048 on, each step of the bits adds 2.
	const one, big, count = 0x3C00, 0x6800, 2047
	halves, sums := slices.Repeat([]uint16{one}, count), make([]uint16, count)
	halves[0] = big
	for i := range sums {
		sums[i] = big + uint16(math.RoundToEven(float64(i)/2))
	}
	pipelinetest.OnHost(t, p, func(t *testing.T, on pipelinetest.Subject) {
		for _, words := range [][]uint32{{300, 200}, {200, 300}} {
			most, scanned, total := make([]byte, 1), raw(t, halves...), make([]byte, 2)
			on.Run(t, raw(t, words...), most, scanned, total)
			kerneltest.Equal(t, "most", most, []byte{44})
			kerneltest.Equal(t, "total", total, raw(t, sums[count-1]))
			kerneltest.Equal(t, "sums", scanned, raw(t, sums...))
		}
	})
}

func TestTeamLibrary(t *testing.T) {
	p := kerneltest.Parse(t, `
import "team"
import "workgroup"

readonly words []i32
readonly floats []f32
readwrite out [][8]i32
readwrite sums []vec2f32
workgroup scratch [team.count]i32
workgroup float_scratch [team.count]f32

kernel workgroup_size(16, 6) {
	i := workgroup.index()
	x := words[i]
	running, total := team.workgroup_scan(scratch, x)
	out[i] = [8]i32{team.sum(x), team.min(x), team.max(x), team.scan(x), running, total, team.workgroup_min(scratch, x), team.workgroup_max(scratch, x) + i32(team.lane())}
	sums[i] = vec2f32(team.sum(floats[i]), team.workgroup_sum(float_scratch, floats[i]))
}`, nil)
	words, floats := made(96, func(n uint64) int32 { return int32(int16(n)) }), made(96, func(n uint64) float32 { return float32(int32(n)) / 7 })
	sum := func(words []int32) (total int32) {
		for _, word := range words {
			total += word
		}
		return total
	}
	var tree func([]float32) float32
	tree = func(terms []float32) float32 {
		if len(terms) == 1 {
			return terms[0]
		}
		return tree(terms[:len(terms)/2]) + tree(terms[len(terms)/2:])
	}
	var want [][8]int32
	var wantSums [][2]float32
	for i := range words {
		start := i / 32 * 32
		team := words[start:][:32]
		want = append(want, [8]int32{sum(team), slices.Min(team), slices.Max(team), sum(words[start : i+1]), sum(words[:i+1]), sum(words), slices.Min(words), slices.Max(words) + int32(i%32)})
		wantSums = append(wantSums, [2]float32{tree(floats[start:][:32]), tree(floats[:32]) + tree(floats[32:64]) + tree(floats[64:])})
	}
	kerneltest.Everywhere(t, p, func(t *testing.T, run kerneltest.Kernel) {
		got := run(1, kerneltest.Buffers{"words": raw(t, words...), "floats": raw(t, floats...), "out": make([]byte, 96*32), "sums": make([]byte, 96*8)})
		kerneltest.Equal(t, "out", got["out"], raw(t, want...))
		kerneltest.Equal(t, "sums", got["sums"], raw(t, wantSums...))
	})
}
