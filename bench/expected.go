package main

import (
	"encoding/binary"
	"math"
	"slices"
)

// Where a baseline rounds as it pleases, or is only a copy, plain Go says what the output must be.

// task is all that the checked part of a workload's output depends on.
type task struct {
	job         string
	a, b        input
	out, sample int
	// An invocation loads lanes neighbours at once, in a workgroup of this size.
	lanes, size int
}

// checkedJob computes one piece of an output, which has so many words.
type checkedJob struct {
	family  family
	words   int
	compute func(t task, piece int) []uint32
}

var checkedJobs = map[string]checkedJob{
	"fsum":    {floats, accumulatorWords, plainFsum},
	"sgemm":   {floats, 1, plainSgemm},
	"nbody":   {floats, 4, plainNbody},
	"softmax": {floats, softmaxRow, plainSoftmax},
	"stencil": {floats, stencilPiece, plainStencil},
	"base64":  {narrow, base64Piece, plainBase64},
	"igemm":   {narrow, 1, plainIgemm},
}

// pieces lists those that are checked: all, or else the first, the last and some at random.
func (t task) pieces() []int {
	all := t.out / checkedJobs[t.job].words
	var pieces []int
	if t.sample == 0 || t.sample >= all {
		for piece := range all {
			pieces = append(pieces, piece)
		}
		return pieces
	}
	for i := range t.sample {
		pieces = append(pieces, int(inputWord(3, uint32(i)))%all)
	}
	return append(pieces, 0, all-1)
}

func (t task) sampleOf(output []byte) []byte {
	pieces, size := t.pieces(), 4*checkedJobs[t.job].words
	if len(pieces)*size == len(output) && slices.IsSorted(pieces) {
		return output
	}
	var sample []byte
	for _, piece := range pieces {
		sample = append(sample, output[piece*size:][:size]...)
	}
	return sample
}

func (t task) expected() []byte {
	pieces, job := t.pieces(), checkedJobs[t.job]
	data := make([]byte, 4*job.words*len(pieces))
	inParallel(len(pieces), func(from, to int) {
		for i := from; i < to; i++ {
			for j, word := range job.compute(t, pieces[i]) {
				binary.LittleEndian.PutUint32(data[4*(i*job.words+j):], word)
			}
		}
	})
	return data
}

func (t task) side() int { return int(math.Sqrt(float64(t.out))) }
