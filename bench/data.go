package main

import (
	"encoding/binary"
	"math"
	"runtime"
	"sync"
)

// inputSeeds names the inputs, as baselines/workloads.h does.
var inputSeeds = map[string]uint32{"a": 1, "b": 2, "c": 3}

func inputWord(seed, i uint32) uint32 {
	x := i*0x9E3779B9 + seed
	x = (x ^ x>>16) * 0x85EBCA6B
	x = (x ^ x>>13) * 0xC2B2AE35
	return x ^ x>>16
}

// The units of float inputs, as in baselines/workloads.h.
const (
	ordinaryUnit  = 0x1p-23
	subnormalUnit = 0x1p-149
)

// contents is what a workload may ask an input to hold, in place of random words.
type contents string

const (
	randomFloats   contents = "floats"
	ascendingWords contents = "ascending"
)

// input describes a buffer's contents. It holds floats unless unit is 0.
type input struct {
	seed      uint32
	unit      float64
	words     int
	ascending bool
}

func (in input) float(i int) float32 {
	return float32(float64(int32(inputWord(in.seed, uint32(i)))>>8) * in.unit)
}

func (in input) signedByte(i int) int32 {
	return int32(int8(inputWord(in.seed, uint32(i/4)) >> (i % 4 * 8)))
}

func (in input) bytes() []byte {
	data := newBuffer(4 * in.words)
	inParallel(in.words, func(from, to int) {
		for i := from; i < to; i++ {
			word := inputWord(in.seed, uint32(i))
			if in.unit != 0 {
				word = math.Float32bits(in.float(i))
			} else if in.ascending {
				word = 8*uint32(i) + word%8
			}
			binary.LittleEndian.PutUint32(data[4*i:], word)
		}
	})
	return data
}

// digestOf is FNV-1a's step, a word at a time.
func digestOf(data []byte) uint32 {
	h := uint32(0x811C9DC5)
	for ; len(data) >= 4; data = data[4:] {
		h = (h ^ binary.LittleEndian.Uint32(data)) * 0x01000193
	}
	return h
}

// inParallel gives each processor an equal part of the numbers below count.
func inParallel(count int, work func(from, to int)) {
	var workers sync.WaitGroup
	parts := runtime.GOMAXPROCS(0)
	for part := range parts {
		workers.Go(func() { work(count*part/parts, count*(part+1)/parts) })
	}
	workers.Wait()
}
