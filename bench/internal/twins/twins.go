// Package twins holds the untuned kernels as a Go programmer would first write them. A product of
// floats is converted before it is added, which keeps Go from fusing the two.
package twins

import (
	"math"
	"unsafe"
)

// Buffers are a kernel's a, b, c and out. One that it lacks is empty.
type Buffers [4][]byte

// Twin computes the rows of an output, or in one dimension its elements, from from up to to.
type Twin func(buffers *Buffers, from, to int)

// Kernel is a twin, and how many elements of its output make a row.
type Kernel struct {
	Run Twin
	Row int
}

// Kernels holds each twin by the name of its workload.
var Kernels = map[string]Kernel{
	"blur": {typed(blur), blurSide}, "mandel": {typed(mandel), mandelSide}, "rows": {typed(rows), 1},
	"life": {typed(life), lifeSide}, "sobel": {typed(sobel), sobelWidth}, "gcd": {typed(gcd), 1},
	"primes": {typed(primes), 1}, "search": {typed(search), 1}, "sparse": {typed(sparse), 1},
	"spheres": {typed(spheres), spheresSide}, "option": {typed(option), 1}, "forest": {typed(forest), 1},
	"product": {typed(product), productSide}, "drift": {typed(drift), 1}, "motif": {typed(motif), 1},
}

type element interface{ uint8 | uint32 | float32 }

func typed[A, B, C, Out element](kernel func(a []A, b []B, c []C, out []Out, from, to int)) Twin {
	return func(m *Buffers, from, to int) {
		kernel(view[A](m[0]), view[B](m[1]), view[C](m[2]), view[Out](m[3]), from, to)
	}
}

func view[T element](data []byte) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/int(unsafe.Sizeof(T(0))))
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
