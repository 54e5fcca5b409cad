package examples

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
	"github.com/isobyte/isobyte/internal/testkit/plainfloat"
)

// In this file each product is converted to float32, which keeps Go from fusing it.

func packFloats[T float32 | [][4]float32 | [64][3]float32](values T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // Floats have a fixed size.
	return data
}

var triangle = [][4]float32{{1, 3, 0, 3}, {-2, -1, 0, 4}, {1, -1, 0, 5}}

func orbit(start [][4]float32, steps int) (bodies, velocities [][4]float32) {
	const tick, softening = 1.0 / 64, 1.0 / 8
	bodies, velocities = slices.Clone(start), make([][4]float32, len(start))
	for range steps {
		places := slices.Clone(bodies)
		for i, body := range places {
			var pull [3]float32
			for _, other := range places {
				x, y, z := other[0]-body[0], other[1]-body[1], other[2]-body[2]
				square := float32(x*x) + float32(y*y) + float32(z*z) + softening
				scale := other[3] / float32(square*plainfloat.Sqrt(square))
				pull[0] += float32(x * scale)
				pull[1] += float32(y * scale)
				pull[2] += float32(z * scale)
			}
			for axis := range pull {
				velocities[i][axis] += float32(pull[axis] * tick)
				bodies[i][axis] += float32(velocities[i][axis] * tick)
			}
		}
	}
	return bodies, velocities
}

func TestNBody(t *testing.T) {
	cluster := make([][4]float32, 32)
	for i, word := range kerneltest.Unpack[uint32](kerneltest.Noise(16 * len(cluster))) {
		cluster[i/4][i%4] = float32(word>>8) * 0x1p-23
	}
	kerneltest.Everywhere(t, load(t, "nbody.iso", nil), func(t *testing.T, run kerneltest.Kernel) {
		for steps, start := range map[int][][4]float32{10_000: triangle, 50: cluster} {
			bodies, velocities := orbit(start, steps)
			got := run(1, kerneltest.Buffers{"steps": kerneltest.Pack(uint32(steps)), "bodies": packFloats(start), "velocities": make([]byte, 16*len(start))})
			kerneltest.Equal(t, fmt.Sprint("bodies after ", steps), got["bodies"], packFloats(bodies))
			kerneltest.Equal(t, fmt.Sprint("velocities after ", steps), got["velocities"], packFloats(velocities))
		}
	})
}

// The README shows where the run ends, and where it ends after the least change.
func TestNBodyInTheReadme(t *testing.T) {
	nudged := slices.Clone(triangle)
	nudged[0][0] = math.Nextafter32(1, 2)
	end, _ := orbit(triangle, 10_000)
	otherEnd, _ := orbit(nudged, 10_000)
	readme := read(t, "../README.md")
	for _, want := range []string{fmt.Sprintf("%x", sha256.Sum256(packFloats(end)))[:16], fmt.Sprint(end[0][0]), fmt.Sprint(otherEnd[0][0])} {
		if !strings.Contains(readme, want) {
			t.Errorf("the README lacks %s", want)
		}
	}
}

// network is the example's, with the weights of each unit apart.
type network struct {
	first  [8][3]float32
	second [3][9]float32
}

func (n *network) weights() (all []*float32) {
	for unit := range n.first {
		for i := range n.first[unit] {
			all = append(all, &n.first[unit][i])
		}
	}
	for class := range n.second {
		for i := range n.second[class] {
			all = append(all, &n.second[class][i])
		}
	}
	return all
}

func weigh(weights, values []float32) (sum float32) {
	for i := range values {
		sum = plainfloat.Fma(weights[i], values[i], sum)
	}
	return sum
}

func gridPoint(i int) (input [3]float32, label int) {
	x, y := float32(i%8)/4-0.875, float32(i/8)/4-0.875
	switch {
	case x*x+y*y < 0.35:
	case x*y > 0:
		label = 1
	default:
		label = 2
	}
	return [3]float32{x, y, 1}, label
}

// judge gives a point's probabilities, and the gradient of its loss.
func (n *network) judge(input [3]float32, label int) (output [3]float32, gradient *network) {
	hidden := [9]float32{8: 1}
	for unit := range n.first {
		hidden[unit] = max(weigh(n.first[unit][:], input[:]), 0)
	}
	for class := range output {
		output[class] = weigh(n.second[class][:], hidden[:])
	}
	most, total := slices.Max(output[:]), float32(0)
	for class := range output {
		output[class] = plainfloat.Exp(output[class] - most)
		total += output[class]
	}
	for class := range output {
		output[class] /= total
	}
	errors, gradient := output, &network{}
	errors[label]--
	for unit := range hidden {
		for class := range errors {
			gradient.second[class][unit] = errors[class] * hidden[unit]
		}
		if unit < len(n.first) && hidden[unit] > 0 {
			blame := weigh([]float32{n.second[0][unit], n.second[1][unit], n.second[2][unit]}, errors[:])
			gradient.first[unit] = [3]float32{blame * input[0], blame * input[1], blame}
		}
	}
	return output, gradient
}

func train(epochs int) (probabilities [64][3]float32) {
	n := &network{}
	for i, weight := range n.weights() {
		*weight = float32(int32(uint32(i*i+1)*0x9E3779B9)) * 0x1p-31
	}
	for range epochs + 1 {
		sums := make([]big.Float, len(n.weights()))
		for point := range probabilities {
			var gradient *network
			probabilities[point], gradient = n.judge(gridPoint(point))
			for i, part := range gradient.weights() {
				sums[i].SetPrec(400).Add(&sums[i], big.NewFloat(float64(*part)))
			}
		}
		for i, weight := range n.weights() {
			sum, _ := sums[i].Float32()
			*weight -= float32(sum / 64)
		}
	}
	return probabilities
}

func TestNetwork(t *testing.T) {
	for point, probabilities := range train(1000) {
		if _, label := gridPoint(point); probabilities[label] < 0.5 {
			t.Errorf("point %d is of class %d, and has the probabilities %v", point, label, probabilities)
		}
	}
	const epochs = 20
	want := packFloats(train(epochs))
	kerneltest.Everywhere(t, load(t, "network.iso", nil), func(t *testing.T, run kerneltest.Kernel) {
		got := run(1, kerneltest.Buffers{"epochs": kerneltest.Pack[uint32](epochs), "probabilities": kerneltest.Noise(len(want))})
		kerneltest.Equal(t, "probabilities", got["probabilities"], want)
	})
}

// mandelbrot gives the first rows of the picture.
func mandelbrot(x, y, width float32, rows int) []byte {
	picture := []byte("P5  512 512 255\n")
	for i := range 512 * rows {
		re, im := x+float32(float32(i%512-256)*(width/512)), y-float32(float32(i/512-256)*(width/512))
		a, b, count := re, im, 1
		for ; count < 256 && float32(a*a)+float32(b*b) <= 4; count++ {
			a, b = float32(a*a)-float32(b*b)+re, float32(2*a*b)+im
		}
		picture = append(picture, byte(count))
	}
	return picture
}

func TestMandelbrot(t *testing.T) {
	const rows = 8
	var x, y, width float32 = -0.7436, 0.1318, 0.01
	want := mandelbrot(x, y, width, rows)
	if shades := len(slices.Compact(slices.Sorted(slices.Values(want)))); shades < 100 {
		t.Fatalf("these rows have only %d shades", shades)
	}
	kerneltest.Everywhere(t, load(t, "mandelbrot.iso", nil), func(t *testing.T, run kerneltest.Kernel) {
		got := run(8*rows, kerneltest.Buffers{"x": packFloats(x), "y": packFloats(y), "width": packFloats(width), "picture": kerneltest.Noise(len(want))})
		kerneltest.Equal(t, "picture", got["picture"], want)
	})
}
