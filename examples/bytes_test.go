package examples

import (
	"encoding/base64"
	"fmt"
	"testing"

	"github.com/isobyte/isobyte/internal/testkit/kerneltest"
)

// lengths leave words and workgroups partly filled.
var lengths = []int{0, 1, 2, 3, 5, 1001}

func encodeBase64(data []byte) []byte { return base64.StdEncoding.AppendEncode(nil, data) }

func TestBase64(t *testing.T) {
	kerneltest.Everywhere(t, load(t, "base64.iso", nil), func(t *testing.T, run kerneltest.Kernel) {
		for _, length := range lengths {
			data := kerneltest.Noise(length)
			want := encodeBase64(data)
			got := run(2, kerneltest.Buffers{"data": data, "text": kerneltest.Noise(len(want))})
			kerneltest.Equal(t, fmt.Sprint(length, " bytes"), got["text"], want)
		}
	})
}

func multiplyInt8(a, b []byte, depth int) []byte {
	var product []int32
	for row := 0; row < len(a); row += depth {
		for column := 0; column < len(b); column += depth {
			var sum int32
			for k := range depth {
				sum += int32(int8(a[row+k])) * int32(int8(b[column+k]))
			}
			product = append(product, sum)
		}
	}
	return kerneltest.Pack(product...)
}

func TestInt8Matmul(t *testing.T) {
	kerneltest.Everywhere(t, load(t, "int8_matmul.iso", nil), func(t *testing.T, run kerneltest.Kernel) {
		check := func(rows, columns, depth int) {
			entries := kerneltest.Noise((rows + columns) * depth)
			a, b := entries[:rows*depth], entries[rows*depth:]
			want := multiplyInt8(a, b, depth)
			got := run(uint32(columns/16+1), kerneltest.Buffers{"a": a, "b": b, "c": kerneltest.Noise(len(want)), "depth": kerneltest.Pack(uint32(depth))})
			kerneltest.Equal(t, fmt.Sprint(rows, " by ", columns, " by ", depth), got["c"], want)
		}
		for _, length := range lengths {
			check(1, length, 4)
			check(3, 5, 4*max(length, 1))
		}
	})
}
