package main

import (
	"context"
	"encoding/binary"
	"math/bits"
	"sync/atomic"
	"time"
)

// The sizes of baselines/cpu.c, whose algorithms these are in plain Go: no assembly and no unsafe.
const (
	plainWords = 1 << 24
	plainSide  = 4096
	plainDim   = 1024
	plainRuns  = 11
)

var plainWorkloads = map[string]func(a, b, out []uint32){
	"xor": plainXor, "sum": plainSum, "histogram": plainHistogram, "sha256": plainSHA256,
	"philox": plainPhilox, "transpose": plainTranspose, "matmul": plainMatmul,
}

func timePlainGo(ctx context.Context, _ *session, workloads []*workload) (map[string]timing, error) {
	a, b, out := make([]uint32, plainWords), make([]uint32, plainWords), make([]uint32, plainWords)
	for i := range uint32(plainWords) {
		a[i], b[i] = inputWord(inputSeeds["a"], i), inputWord(inputSeeds["b"], i)
	}
	timings := map[string]timing{}
	for _, w := range workloads {
		times := make([]float64, plainRuns)
		for i := 0; i < plainRuns && ctx.Err() == nil; i++ {
			start := time.Now()
			plainWorkloads[jobOf(w.Name)](a, b, out[:w.Out])
			times[i] = milliseconds(time.Since(start))
		}
		output, err := binary.Append(nil, binary.LittleEndian, out[:w.Out])
		if err != nil {
			return nil, err
		}
		timings[jobOf(w.Name)] = timing{median(times), digestOf(output)}
	}
	return timings, ctx.Err()
}

func plainXor(a, b, out []uint32) {
	inParallel(len(out), func(from, to int) {
		a, b, out := a[from:to], b[from:to], out[from:to]
		for i := range out {
			out[i] = a[i] ^ b[i]
		}
	})
}

func plainSum(a, _, out []uint32) {
	out[0] = 0
	inParallel(len(a), func(from, to int) {
		var sum uint32
		for _, word := range a[from:to] {
			sum += word
		}
		atomic.AddUint32(&out[0], sum)
	})
}

func plainHistogram(a, _, out []uint32) {
	clear(out)
	inParallel(len(a), func(from, to int) {
		var bins [4][256]uint32
		for _, word := range a[from:to] {
			bins[0][byte(word)]++
			bins[1][byte(word>>8)]++
			bins[2][byte(word>>16)]++
			bins[3][byte(word>>24)]++
		}
		for i := range 256 {
			atomic.AddUint32(&out[i], bins[0][i]+bins[1][i]+bins[2][i]+bins[3][i])
		}
	})
}

var sha256Rounds = [64]uint32{
	0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
	0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
	0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
	0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
	0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
	0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
	0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
	0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
}

var sha256Initial = [8]uint32{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19}

func plainSHA256(a, _, out []uint32) {
	inParallel(len(out)/8, func(from, to int) {
		for i := from; i < to; i++ {
			compress((*[16]uint32)(a[16*i:]), (*[8]uint32)(out[8*i:]))
		}
	})
}

func compress(block *[16]uint32, out *[8]uint32) {
	right := func(x uint32, n int) uint32 { return bits.RotateLeft32(x, -n) }
	var w [64]uint32
	copy(w[:], block[:])
	for t := 16; t < 64; t++ {
		x, y := w[t-15], w[t-2]
		w[t] = w[t-16] + (right(x, 7) ^ right(x, 18) ^ x>>3) + w[t-7] + (right(y, 17) ^ right(y, 19) ^ y>>10)
	}
	s := &sha256Initial
	a, b, c, d, e, f, g, h := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
	for t := range 64 {
		t1 := h + (right(e, 6) ^ right(e, 11) ^ right(e, 25)) + (g ^ e&(f^g)) + sha256Rounds[t] + w[t]
		t2 := (right(a, 2) ^ right(a, 13) ^ right(a, 22)) + (a&b | c&(a|b))
		h, g, f, e, d, c, b, a = g, f, e, d+t1, c, b, a, t1+t2
	}
	*out = [8]uint32{s[0] + a, s[1] + b, s[2] + c, s[3] + d, s[4] + e, s[5] + f, s[6] + g, s[7] + h}
}

func plainPhilox(_, _, out []uint32) {
	inParallel(len(out)/4, func(from, to int) {
		for i := from; i < to; i++ {
			var c1, c2, c3, k0, k1 uint32
			c0 := uint32(i)
			for range 10 {
				p, q := 0xD2511F53*uint64(c0), 0xCD9E8D57*uint64(c2)
				c0, c1, c2, c3 = uint32(q>>32)^c1^k0, uint32(q), uint32(p>>32)^c3^k1, uint32(p)
				k0, k1 = k0+0x9E3779B9, k1+0xBB67AE85
			}
			*(*[4]uint32)(out[4*i:]) = [4]uint32{c0, c1, c2, c3}
		}
	})
}

func plainTranspose(a, _, out []uint32) {
	const size = 64
	inParallel(plainSide/size, func(from, to int) {
		var tile [size][size]uint32
		for top := from * size; top < to*size; top += size {
			for left := 0; left < plainSide; left += size {
				for y := range tile {
					copy(tile[y][:], a[(top+y)*plainSide+left:])
				}
				for x := range size {
					row := (*[size]uint32)(out[(left+x)*plainSide+top:])
					for y := range row {
						row[y] = tile[y][x]
					}
				}
			}
		}
	})
}

func plainMatmul(a, b, out []uint32) {
	inParallel(plainDim, func(from, to int) {
		for i := from; i < to; i++ {
			row := (*[plainDim]uint32)(out[i*plainDim:])
			clear(row[:])
			for k, factor := range a[i*plainDim:][:plainDim] {
				for j, word := range (*[plainDim]uint32)(b[k*plainDim:]) {
					row[j] += factor * word
				}
			}
		}
	})
}
