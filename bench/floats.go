package main

import (
	"math"
	"math/big"
	"slices"
	"sync"

	"github.com/isobyte/isobyte/internal/testkit/plainfloat"
)

// The float workloads in plain Go, with the roundings of their kernels. They are not timed.
// Each product is converted to float32, which keeps Go from fusing it.

const (
	accumulatorWords = 12
	softmaxRow       = 4096
	stencilPiece     = 1024
)

func bitsOf(values ...float32) []uint32 {
	words := make([]uint32, len(values))
	for i, value := range values {
		words[i] = math.Float32bits(value)
	}
	return words
}

// plainFsum gives the words of an exact accumulator: the sum in units of 2^-150 as a two's complement
// integer, and the note that it has an addend other than -0.
func plainFsum(t task, _ int) []uint32 {
	var lock sync.Mutex
	var units int64
	inParallel(t.a.words, func(from, to int) {
		var part int64
		for i := from; i < to; i++ {
			part += int64(float64(t.a.float(i)) / t.a.unit)
		}
		lock.Lock()
		defer lock.Unlock()
		units += part
	})
	sum := new(big.Int).Lsh(big.NewInt(units), uint(150+math.Ilogb(t.a.unit)))
	var words []uint32
	for range accumulatorWords - 1 {
		words = append(words, uint32(new(big.Int).And(sum, big.NewInt(math.MaxUint32)).Uint64()))
		sum.Rsh(sum, 32)
	}
	const sawOther = 12
	return append(words, sawOther)
}

func plainSgemm(t task, at int) []uint32 {
	side := t.side()
	var sum float32
	for k := range side {
		sum = plainfloat.Fma(t.a.float(at/side*side+k), t.b.float(k*side+at%side), sum)
	}
	return bitsOf(sum)
}

func plainNbody(t task, me int) []uint32 {
	var pull [4]float32
	for other := range t.out / 4 {
		var apart [3]float32
		square := float32(0x1p-10)
		for axis := 2; axis >= 0; axis-- {
			apart[axis] = t.a.float(4*other+axis) - t.a.float(4*me+axis)
			square = plainfloat.Fma(apart[axis], apart[axis], square)
		}
		scale := t.a.float(4*other+3) / float32(square*plainfloat.Sqrt(square))
		for axis := range apart {
			pull[axis] = plainfloat.Fma(apart[axis], scale, pull[axis])
		}
	}
	return bitsOf(pull[:]...)
}

// plainSoftmax sums as the kernels do: each invocation its own values, which come in runs
// of t.lanes, then every sixteenth of those sums, and then the sixteen that are left.
func plainSoftmax(t task, y int) []uint32 {
	row := make([]float32, softmaxRow)
	for x := range row {
		row[x] = t.a.float(y*softmaxRow + x)
	}
	top := slices.Max(row)
	each := make([]float32, t.size)
	for x := range row {
		row[x] = plainfloat.Exp(row[x] - top)
		each[x/max(t.lanes, 1)%len(each)] += row[x]
	}
	var sixteenths [16]float32
	for i, sum := range each {
		sixteenths[i%16] += sum
	}
	var total float32
	for _, sum := range sixteenths {
		total += sum
	}
	scale := 1 / total
	for x := range row {
		row[x] *= scale
	}
	return bitsOf(row...)
}

func plainStencil(t task, piece int) []uint32 {
	side := t.side()
	cell := func(x, y int) float32 { return t.a.float(y&(side-1)*side + x&(side-1)) }
	cells := make([]float32, stencilPiece)
	left, y := piece*stencilPiece%side, piece*stencilPiece/side
	for i := range cells {
		x := left + i
		around := (cell(x-1, y) + cell(x+1, y)) + (cell(x, y-1) + cell(x, y+1))
		cells[i] = plainfloat.Fma(0.125, around, float32(0.5*cell(x, y)))
	}
	return bitsOf(cells...)
}
